import { join } from 'node:path'
import { InputError } from '@shared/failure'
import { scratchFile } from '@tests/scratch-file'
import { toyTokenizer } from '@tests/toy-tokenizer'
import { describe, expect, it } from 'vitest'
import { readPromptFile } from './prompt-file'
import { tokenizePrompts } from './tokenize'

const read = (name, content, task) => readPromptFile(scratchFile(name, content), { exact: false, task })
const sheet = (name) => readPromptFile(`tests/fixtures/sheets/${name}.xlsx`, { exact: false })
const rows = [
  { clean: 'Well, "Ada"; met', answers: [' Ben'], distractors: ['05'] },
  { clean: 'b ', answers: ['33'], distractors: ['x', 7] },
]
const cells = [
  ['clean', 'answers', 'distractors'],
  ['"Well, ""Ada""; met"', ' Ben', '05'],
  ['b ', '33', '"[""x"", 7]"'],
]
const lines = (separator) => cells.map((row) => row.join(separator))
const [header, one, two] = lines(',')

describe('CSV and TSV', () => {
  it.each([
    ['commas', 'a.csv', lines(',').join('\n'), [2, 3]],
    ['semicolons, a byte-order mark and CRLF', 'a.CSV', `\ufeff${lines(';').join('\r\n')}\r\n`, [2, 3]],
    ["Excel's separator line", 'a.csv', `sep=;\n${lines(';').join('\n')}`, [3, 4]],
    ['tabs', 'a.tsv', lines('\t').join('\n'), [2, 3]],
    ['tabs in a text file', 'a.txt', lines('\t').join('\n'), [2, 3]],
    ['a space after each comma', 'a.csv', lines(', ').join('\n'), [2, 3]],
    ['a title and empty rows', 'a.csv', `Prompts,,\n\n${header}\n${one}\n,,\n\n${two}\n,,`, [4, 7]],
    ['other headers', 'a.csv', `Prompt,ANSWER,Wrong Answers \n${one}\n${two}`, [2, 3]],
    ["pandas's index and lists", 'a.csv', `,${header}\n0,${one}\n1,b ,['33'],"['x', 7]"`, [2, 3]],
    ['a separator after every row', 'a.csv', `${header}\n${one},\n${two},`, [2, 3]],
    ['two files joined', 'a.csv', `${header}\n${one}\n${header}\n${two}`, [2, 4]],
    ['a Markdown fence', 'a.csv', `\`\`\`csv\n${header}\n${one}\n${two}\n\`\`\``, [3, 4]],
  ])('%s', async (_, name, content, numbers) => {
    expect((await read(name, content)).rows).toEqual(rows.map((row, index) => ({ row: numbers[index], ...row })))
  })

  it.each([
    ['a.csv', 'clean,correct_idx,incorrect_idx\na,12,3.0', { clean: 'a', answers: [12], distractors: [3] }],
    ['a.csv', 'clean,positions,answer\n[a],"{""S2"": 1}",[', { clean: '[a]', positions: { S2: 1 }, answers: ['['] }],
    ['a.csv', 'clean,probe\n"a\r\nb",c', { clean: 'a\nb', probes: ['c'] }],
    ['a.csv', 'clean,probe\n"""a""\nb",c', { clean: '"a"\nb', probes: ['c'] }],
    ['a.tsv', 'clean\tprobe\n"Go," said Ada\tc', { clean: '"Go," said Ada', probes: ['c'] }],
    ['a.tsv', 'clean\na, b; c', { clean: 'a, b; c' }],
  ])('reads the cells of %s %j', async (name, content, row) => {
    expect((await read(name, content)).rows).toEqual([{ row: 2, ...row }])
  })

  it.each([
    ['clean,answer\nWell, Ada met,Ben\nb,c', /Row 2: It has 3 cells, and the header has 2/],
    ['clean,answer,probe\nb,c,d\nWell, Ada met,Ben,', /Row 3: It has 4 cells/],
    ['clean,answer\na,b\n"c,d\ne,f', /stray double quote in row 3/],
    ['clean,answer\n"a,b\nc "d",e', /stray double quote in row 2/],
    ['clean,control\na,NA', /Row 2: "control" is "NA", which marks a missing value/],
    ['clean,answer\na,"[Ada, Ben]"', /Row 2: "answer" is "\[Ada, Ben\]", which is not JSON/],
    ['clean,answer,answer\na,b,c', /two columns named "answer"/],
    ['text,answer\na,b', /no column of prompts \(its first row: "text", "answer"\)/],
    ['clean,answer\n', /has no rows/],
    ['', /has no rows/],
  ])('refuses %j', async (content, message) => {
    const error = await read('a.csv', content).catch((thrown) => thrown)
    expect(error).toBeInstanceOf(InputError)
    expect(error.message).toMatch(message)
  })

  it.each([
    ['Pilot;;\n\nSentence;Gold;Note\nWell, Ada, met;12;x\nb, c;13;y', [4, 5]],
    [',Sentence,Gold\n0,"Well, Ada, met",12\n1,"b, c",13', [2, 3]],
  ])('finds the header of %j, whose names only the user can map', async (content, [first, second]) => {
    const path = scratchFile('a.csv', content)
    await expect(readPromptFile(path, { exact: false })).rejects.toThrow(/no column of prompts.*"Sentence", "Gold"/)
    const { rows } = await readPromptFile(path, { exact: false, columns: { Sentence: 'clean', Gold: 'correct_idx' } })
    expect(rows).toEqual([
      { row: first, clean: 'Well, Ada, met', answers: [12] },
      { row: second, clean: 'b, c', answers: [13] },
    ])
  })

  it('points out what looks like a slip', async () => {
    expect((await read('a.csv', 'clean,template\na\u00a0b,One\n c,one')).notes).toEqual([
      'Row 2 has an invisible character, U+00A0, which the model is fed.',
      'Row 3 starts with a space, which changes its first token.',
      '"One" and "one" count as different templates.',
    ])
    expect((await read('a.csv', 'clean,template\n" a\nb",one\n c,two')).notes).toEqual([
      'Row 2 (and 1 more) starts with a space, which changes its first token.',
    ])
  })
})

describe('xlsx', () => {
  it('finds the table, keeps spaces, and reads a number as text unless it is an id', async () => {
    expect((await sheet('titled')).rows).toEqual([
      { row: 4, clean: 'From 1732 to 17', answers: ['33'], distractors: ['05'] },
      { row: 6, clean: ' Ada met ', answers: [12], distractors: [' Ben', 7] },
    ])
  })

  it.each([
    ['date', /Row 2: "Answers".*took for a date/],
    ['two-sheets', /several sheets of prompts \("train", "test"\)/],
    ['absent', /does not exist/],
  ])('refuses %s', (name, message) => expect(sheet(name)).rejects.toThrow(message))

  it('refuses text under that name', () => expect(read('a.xlsx', 'clean\na')).rejects.toThrow(/is no xlsx workbook/))
})

describe('greater-than files', () => {
  const years = Array.from({ length: 100 }, (_, year) => `${year}`.padStart(2, '0'))
  const tokenizer = toyTokenizer(['From', ' 17', ' to', ...years])
  const file = (label) => `clean,corrupted,label\nFrom 1707 to 17,From 1701 to 17,${label}`

  it.each(['7', '07', ''])('takes the answers and the labels from the year, given as %j', async (label) => {
    const set = await read('a.csv', file(label), 'greater-than')
    const [prompt] = tokenizePrompts(set, tokenizer, { bos: true, purpose: 'circuit' }).prompts
    expect(tokenizer.texts(prompt.distractors)).toEqual(['00', '01', '02', '03', '04', '05', '06', '07'])
    expect(tokenizer.texts(prompt.answers)).toEqual(years.filter((year) => Number(year) > 7))
    expect(prompt.positions).toEqual({ XX1: 2, YY: 3, end: 5 })
  })

  it.each([
    ['8', /"label" is "8", but the prompt's start year ends in 7/],
    ['1707', /must be the start year's last two digits/],
  ])('refuses the label %s', (label, message) =>
    expect(read('a.csv', file(label), 'greater-than')).rejects.toThrow(message),
  )

  it('names the option when it is forgotten', async () => {
    const set = await read('a.csv', file(7))
    expect(() => tokenizePrompts(set, tokenizer, { bos: true, purpose: 'circuit' })).toThrow('--tasks greater-than')
  })
})

const outside = process.env.LENSBENCH_OUTSIDE
describe.skipIf(!outside)("EAP-IG's tables", () => {
  it('ioi.csv', async () => {
    const { rows } = await readPromptFile(join(outside, 'eap-ig/ioi.csv'), { exact: false })
    expect(rows).toHaveLength(1000)
    expect(rows[0]).toMatchObject({ answers: [14235], distractors: [16753] })
  })

  it('greater_than.csv', async () => {
    const path = join(outside, 'eap-ig/greater_than.csv')
    const { rows } = await readPromptFile(path, { exact: false, task: 'greater-than' })
    expect(rows).toHaveLength(1000)
    for (const { clean, distractors, textPositions } of rows) {
      expect(distractors.at(-1)).toBe(clean.slice(textPositions.XX1, textPositions.YY))
    }
  })
})
