import assert from "node:assert/strict";
import { test } from "node:test";
import { directionOfLanguage } from "../../web/shared/direction";

test("a language is read in its script's direction", () => {
  for (const tag of ["ar", "AR-eg", "he", "fa", "ur", "ps", "ckb", "dv", "sd", "yi", "pa-Arab"])
    assert.equal(directionOfLanguage(tag), "rtl", tag);
  for (const tag of ["en", "sw", "pa", "ar-Latn", "not a tag"]) assert.equal(directionOfLanguage(tag), "ltr", tag);
});
