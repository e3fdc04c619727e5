// A browser leaves a newly focused element where it is if any of it is on the screen, even under the dock or labels.
export function keepFocusInView(): void {
  addEventListener("keyup", ({ key }) => {
    const focused = document.activeElement;
    if (key !== "Tab" || !focused?.closest(".turn")) return;
    const { left, width, top, bottom } = focused.getBoundingClientRect();
    const isSeenAt = (y: number): boolean => focused.contains(document.elementFromPoint(left + width / 2, y));
    if (isSeenAt(top + 2) && isSeenAt(bottom - 2)) return;
    focused.scrollIntoView({ block: "start", inline: "center" });
  });
}
