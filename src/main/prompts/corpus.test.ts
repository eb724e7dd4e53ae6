import { scratchFile } from '@tests/scratch-file'
import { expect, it } from 'vitest'
import { readCorpus } from './corpus'

it.each([
  ['a.txt', '\ufeff one \r\n\r\n{two}\r\nthree', [' one ', '{two}']],
  ['a.jsonl', '{"text": "one\\ntwo", "id": 1}\n\n{"Text": ""}\nnever read', ['one\ntwo', '']],
  ['misnamed.txt', '{"text": "one"}\n', ['one']],
])('takes the first sequences of %s', async (name, content, texts) => {
  const path = scratchFile(name, content)
  expect(await readCorpus(path, 2)).toEqual({ name, path, texts })
})

it.each([
  ['a.jsonl', '{"text": "a"}\n{"content": "b"}\n{"text', /Row 2: It has no "text".*\n.*Row 3: It is not valid JSON/],
  ['a.txt', '\n \n', /is empty/],
  ['a.txt', Buffer.from('café au lait', 'latin1'), /is not UTF-8/],
])('refuses case %#', (name, content, message) =>
  expect(readCorpus(scratchFile(name, content), 9)).rejects.toThrow(message),
)

it('has enough different built-in passages for a default fit', async () => {
  const { texts, path } = await readCorpus(null, 100)
  expect(path).toBeNull()
  expect(new Set(texts).size).toBe(100)
})
