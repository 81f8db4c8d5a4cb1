import { expect, test } from 'vitest';
import { passagesOf } from '../../reports/page/transcript/passages.js';

test.each([
  ['Try this:\n```js\nlet a = 1\n\n  a++\n```\nThen stop.', ['Try this:', '<let a = 1\n\n  a++>', 'Then stop.']],
  ['~~~\ncut off', ['<cut off>']],
  ['Review it.\n\n@@ -1 +1 @@\n-a\n+b\n\nIs it right?', ['Review it.', '<@@ -1 +1 @@\n-a\n+b>', 'Is it right?']],
  ['def f():\n    return 1\n\n    # more', ['<def f():\n    return 1\n\n    # more>']],
  ['{"order": 7}', ['<{"order": 7}>']],
  ['Two reasons:\n  - cost;\n  - time (mostly).\n\nSo no.', ['Two reasons:\n  - cost;\n  - time (mostly).\n\nSo no.']],
])('the code in %j is set apart', (text, passages) => {
  expect(passagesOf(text).map((each) => (each.isCode ? `<${each.text}>` : each.text))).toEqual(passages);
});
