import assert from "node:assert/strict";
import { test } from "node:test";
import { applyEvent, eventParser, NO_REPLIES } from "../../web/participant/events";

test("any split of the bytes gives the same replies", () => {
  const events = [
    ["delta", { side: "a", text: "lost" }],
    ["reset", { side: "a" }],
    ["delta", { side: "a", text: "день 🙂\n\n" }],
    ["delta", { side: "b", text: "data: \u2028x" }],
    ["status", { side: "b", status: "done", cut: true, refused: false }],
  ];
  const bytes = Buffer.from(
    events.map(([name, data], id) => `id: ${id}\nevent: ${name}\ndata: ${JSON.stringify(data)}\n\n:\n\n`).join(""),
  );
  for (let split = 0; split <= bytes.length; split++) {
    const replies = [bytes.subarray(0, split), bytes.subarray(split)]
      .flatMap(eventParser())
      .reduce(applyEvent, NO_REPLIES);
    assert.deepEqual(replies, {
      a: { status: "streaming", text: "день 🙂\n\n", cut: false, refused: false },
      b: { status: "done", text: "data: \u2028x", cut: true, refused: false },
    });
  }
});
