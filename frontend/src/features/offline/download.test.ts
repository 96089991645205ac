import { expect, test } from "vitest";
import { isTooOldForPyodide } from "./download";

test.each([
  ["(iPhone; CPU iPhone OS 16_3_1 like Mac OS X) CriOS/120.0 Mobile/15E148 Safari/604.1", true],
  ["(iPad; CPU OS 16_4 like Mac OS X) Version/16.4 Mobile/15E148 Safari/604.1", false],
  ["(Macintosh; Intel Mac OS X 10_15_7) Version/15.6 Safari/605.1.15", true],
  ["(Macintosh; Intel Mac OS X 10_15_7) Version/26.0 Safari/605.1.15", false],
  ["(Linux; Android 10; K) Chrome/111.0.0.0 Mobile Safari/537.36", true],
  ["(Linux; Android 10; wv) Version/4.0 Chrome/112.0.0.0 Mobile Safari/537.36", false],
  ["(X11; Linux x86_64; rv:121.0) Gecko/20100101 Firefox/121.0", false],
])("%s", (browser, isTooOld) => expect(isTooOldForPyodide(browser)).toBe(isTooOld));
