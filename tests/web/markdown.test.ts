import assert from "node:assert/strict";
import { test } from "node:test";
import { renderBlocks, spoken } from "../../web/markdown/render";

const html = (text: string) => renderBlocks(text, "reply").join("");
const formulae = (text: string) =>
  [...html(text).matchAll(/<annotation[^>]*>(.*?)<\/annotation>/gs)].map((match) => match[1]?.trim());

test("prices, variables and code are not maths", () => {
  for (const text of [
    "from **$4** to $9",
    "**$4** to **$9**",
    "$5-$10, or $1,000/$2,000",
    "It costs $4 or US$ 5",
    "5$ here, 6$ there",
    "copy $HOME/$USER",
    "Tier $$ or $$$ places",
    "Cheap ($), fair ($$), dear ($$$) and $$$$",
    "4 $ + 5 $ = 9 $",
    "| a | b |\n|---|---|\n|$5|$6|\n| $ | $$ |",
    "`$x$` and `\\(y\\)`",
    "pay $3 for `a$`",
    "```\n$$x$$\n```",
    "\\$x\\$",
  ]) {
    assert.deepEqual(formulae(text), [], text);
    assert.equal(html(text).split("$").length, text.split("$").length, text);
  }
});

test("every vendor's delimiters are maths", () => {
  assert.deepEqual(formulae(String.raw`\(a_1\), \[x^2\], $$y_1 * y_2 * y_3$$ and $2x + 1$.`), [
    "a_1",
    "x^2",
    "y_1 * y_2 * y_3",
    "2x + 1",
  ]);
  assert.deepEqual(formulae("So:\n\\[\na\n- b\n=\nc\n\\]\nDone"), ["a\n- b\n=\nc"]);
  assert.deepEqual(formulae("1. Item\n   $$\n   x\n   $$\n2. $y$"), ["x", "y"]);
});

test("a padded formula is maths, and so is one with bars in a table", () => {
  assert.deepEqual(formulae("Let $ x+1 $ be $ \\pi $, and $$ y $$."), ["x+1", "\\pi", "y"]);
  const table = "| a | b |\n|---|---|\n| $|x|$ | one |\n| \\(P(a|b)\\) | two |";
  assert.deepEqual(formulae(table), ["|x|", "P(a|b)"]);
  assert.match(html(table), /<td>one<.*<td>two</s);
  assert.match(html("```\n| $|x|$ |\n```"), /\| \$\|x\|\$ \|/);
});

test("a line that looks like a link's definition is shown", () => {
  assert.match(html("[note]: important"), /\[note\]: important/);
});

test("a broken or unfinished formula stays as it was written", () => {
  assert.match(html(String.raw`\(\frac{<b>\)`), /\\\(\\frac\{&lt;b&gt;\\\)/);
  assert.match(html("$$\nx +"), /\$\$<br>\nx \+/);
});

test("nothing becomes a script, an image or a handler", () => {
  for (const text of [
    "<script>alert(1)</script>",
    "![x](/x.png)",
    "[x](javascript:alert(1))",
    '```"><img src=x>\ncode\n```',
    String.raw`$\includegraphics{/x.png}$ $\href{javascript:alert(1)}{x}$`,
  ]) {
    assert.doesNotMatch(html(text), /<script|<img|href="javascript/, text);
  }
});

test("earlier blocks stay the same as a reply grows", () => {
  const text = "# Title\n\n- one\n- two\n\nLast wor";
  assert.deepEqual(renderBlocks(text, "reply").slice(0, 2), renderBlocks(`${text}ds`, "reply").slice(0, 2));
  assert.equal(spoken(text), "Title one two Last wor");
});

test("<br> breaks a line in a table's cell, and is text everywhere else", () => {
  const table = (cell: string) => `| a<br>b |\n|---|\n| ${cell} |`;
  assert.match(
    html(table("one<br>**two<BR/>three**<br />four")),
    /<th>a<br>\nb<.*<td>one<br>\n<strong>two<br>\nthree<\/strong><br>\nfour</s,
  );
  assert.equal(spoken(table("one<br>two")), "a b one two");
  for (const cell of ["`<br>`", "\\<br>", "&lt;br&gt;", "<br onload=x>", "<b>x</b>"])
    assert.match(html(table(cell)), /<td>(<code>)?&lt;b/, cell);
  assert.equal(html("one<br>two"), "<p>one&lt;br&gt;two</p>\n");
});
