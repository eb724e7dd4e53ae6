import { expect, it } from 'vitest'
import { cellText, withCell } from '../src/renderer/views/prompts/cells'
import { followToken } from '../src/renderer/views/prompts/labels'

it.each([
  ['answers', [' Ben'], ' Ben'],
  ['answers', ['33'], '33'],
  ['answers', [33], '[33]'],
  ['answers', ['[1]'], '["[1]"]'],
  ['probes', ['[', 'b'], '["[","b"]'],
  ['positions', { 'S1+1': 3, IO: 0 }, 'S1+1: 3, IO: 0'],
  ['corrupt', undefined, ''],
])('%s %j is the cell %j', (field, value, text) => {
  expect(cellText({ clean: 'a', [field]: value }, field)).toBe(text)
  expect(withCell({ clean: 'a', corrupt: 'b' }, field, text)[field]).toEqual(value)
})

it.each([
  ['an insertion', [1, 9, 2, 3, 4], [0, 2, 3, 4]],
  ['a removal', [1, 3, 4], [0, undefined, 1, 2]],
  ['other words of equal length', [1, 8, 9, 4], [0, 1, 2, 3]],
  ['a word in two pieces', [1, 8, 9, 3, 4], [0, 2, 3, 4]],
  ['a rewritten middle', [1, 7, 8, 9, 4], [0, undefined, undefined, 4]],
])('labels follow %s', (_, after, places) => {
  expect([0, 1, 2, 3].map((index) => followToken([1, 2, 3, 4], after, index))).toEqual(places)
})
