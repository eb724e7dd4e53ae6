import { expect, it } from 'vitest'
import { readPasted } from './pasted'

it.each([
  [
    'a \t Ben\r\n\tc\r\n',
    [
      ['a ', ' Ben'],
      ['', 'c'],
    ],
  ],
  ['"a\nb"\t"say ""x"""\n', [['a\nb', 'say "x"']]],
  ['"Go"\t"Go," said Ada', [['"Go"', '"Go," said Ada']]],
  ['a\n\nprompt', [['a'], [''], ['prompt']]],
])('splits %j into cells', (text, cells) => expect(readPasted(text)).toEqual({ cells }))

it('reads whole rows under a header, in any order', () => {
  expect(readPasted('Answer\tPrompt\nBen\tAda met\n').rows).toEqual([{ row: 2, clean: 'Ada met', answers: ['Ben'] }])
  expect(() => readPasted('Answer\tPrompt\nBen\t')).toThrow('Row 2: "Prompt" is empty')
})
