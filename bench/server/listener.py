import asyncio
from array import array

from bench.server.provider import STAMP, microseconds


class Listener(asyncio.Protocol):
    """Reads one event stream, checking that each side's chunks come whole and in order, and noting their delays."""

    def __init__(self, request: bytes, delays: "array[int]") -> None:
        self.request, self.delays, self.rest = request, delays, b""
        self.received, self.garbled = [0, 0], False
        self.closed = asyncio.get_running_loop().create_future()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        transport.write(self.request)

    def data_received(self, data: bytes) -> None:
        now = microseconds()
        *events, self.rest = (self.rest + data).split(b"\n\n")
        for event in events:
            side = b'"side":"b"' in event
            for number, sent in STAMP.findall(event):
                self.garbled |= int(number) != self.received[side]
                self.received[side] += 1
                self.delays.append(now - int(sent))

    def connection_lost(self, error: Exception | None) -> None:
        self.closed.set_result(None)


async def listen(port: int, request: bytes, delays: "array[int]") -> Listener:
    _, listener = await asyncio.get_running_loop().create_connection(
        lambda: Listener(request, delays), "127.0.0.1", port
    )
    return listener
