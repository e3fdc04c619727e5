import assert from "node:assert/strict";
import { test } from "node:test";
import { applyEdit, countPasted, slice, typed } from "../../web/participant/pasting";

test("a paste counts in full, even over text that it resembles", () => {
  const after = applyEdit(typed("one two"), { text: "one three two", caret: 13, pasted: "one three two" }, []);
  assert.equal(countPasted(after), 13);
});

test("a paste is found by the caret when the browser does not say what it held", () => {
  assert.equal(applyEdit(typed("ab"), { text: "axyb", caret: 3, pasted: "" }, []).marks, "0110");
});

test("typing, correcting and deleting change only the characters that they touch", () => {
  const pasted = applyEdit(typed(""), { text: "a🙂 teh", caret: 7, pasted: "a🙂 teh" }, []);
  assert.equal(countPasted(pasted), 6);
  const corrected = applyEdit(pasted, { text: "a🙂 the end", caret: 11 }, []);
  assert.equal(corrected.marks, "11111000000");
  assert.equal(applyEdit(corrected, { text: "a the end", caret: 1 }, []).marks, "111000000");
});

test("moved text keeps its marks, and Windows line ends are one character", () => {
  const mixed = applyEdit(typed("my "), { text: "my a\nb", caret: 6, pasted: "a\r\nb" }, []);
  assert.equal(mixed.marks, "000111");
  const moved = applyEdit(typed("x"), { text: "x y a", caret: 5, pasted: " y a" }, [slice(mixed, 1, 4)]);
  assert.equal(moved.marks, "00001");
});
