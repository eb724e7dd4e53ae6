import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { useCommandLine } from './support/command-line'
import { useScratch } from './support/scratch'

const scratch = useScratch()
const lensbench = useCommandLine()
let folder
beforeAll(() => void (folder = scratch.copyOf('tiny-gpt2')))

const onPrompts = (command, ...args) => [
  command,
  '--model',
  'model',
  '--prompts',
  'prompts.jsonl',
  '--device',
  'cpu',
  ...args,
]
const write = (name, content) => (writeFileSync(join(folder, name), JSON.stringify(content)), name)
const read = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'))
const named = ({ circuits }, name) => circuits.find((circuit) => circuit.name === name)

async function text(args) {
  const { code, stdout, stderr } = await lensbench(folder, args)
  expect(code, stderr).toBe(0)
  return stdout
}
const json = async (...args) => JSON.parse(await text(onPrompts(...args, '--json')))

describe.each(['top-k', 'greedy', 'acdc', 'eap', 'eap-ig'])('discover --method %s', (method) => {
  test('scores held-out prompts, as recover does, and marks the others as in-sample', async () => {
    const found = await json('discover', '--method', method, '--threshold', '0.1', '--out', 'found.json')
    const { circuit, scored, curve, randomCurve, total } = found
    expect(found).toMatchObject({ inSample: false, findCount: 4, promptCount: 4 })
    expect(read('found.json')).toEqual(circuit)
    expect(randomCurve.map(({ size }) => size)).toEqual(curve.map(({ size }) => size))
    expect(curve.at(-1)).toMatchObject({ size: total, recovery: 1 })
    expect(curve.find(({ size }) => size === scored.size).recovery).toBeCloseTo(scored.recovery, 4)

    const rowOn = async (split) =>
      named(await json('recover', '--circuit', 'found.json', '--split', split), circuit.name)
    expect(await rowOn('score')).toMatchObject({ inSample: false, recovery: expect.closeTo(scored.recovery, 4) })
    expect((await rowOn('find')).inSample).toBe(true)
  })
})

test('top-k takes the largest patching scores, of either sign', async () => {
  const { recovery } = await json('patch')
  const heads = recovery.flatMap((row, layer) => row.map((score, head) => ({ name: `a${layer}.h${head}`, score })))
  const largest = heads.sort((a, b) => Math.abs(b.score) - Math.abs(a.score)).slice(0, 8)
  const { circuit } = await json(
    'discover',
    '--method',
    'top-k',
    '--keep-mlps',
    '--size',
    '8',
    '--in-sample',
    '--no-curves',
  )
  expect(circuit.nodes).toEqual(largest.map(({ name }) => name))
  expect(largest.some(({ score }) => score < 0)).toBe(true)
})

test('greedy pruning beats random orders on the prompts that it pruned on', async () => {
  const { curve, randomCurve } = await json('discover', '--method', 'greedy', '--metric', 'kl', '--in-sample')
  const area = (points) => points.reduce((sum, { metric }) => sum + metric, 0)
  expect(area(curve)).toBeLessThan(0.9 * area(randomCurve))
})

test("CPR and CMD are the trapezoid areas at MIB's fractions", async () => {
  const { curve, signedCurve, cpr, cmd, total, edgeScores } = await json('discover', '--size', '7')
  const fractions = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1]
  const area = (points, height) => {
    const f = fractions.map((k) => height(points.find(({ size }) => size === Math.floor(k * total)).normalized.value))
    return f.slice(1).reduce((sum, value, at) => sum + ((fractions[at + 1] - fractions[at]) * (value + f[at])) / 2, 0)
  }
  expect(edgeScores).toHaveLength(total)
  expect(cpr).toBeCloseTo(
    area(signedCurve, (f) => f),
    10,
  )
  expect(cmd).toBeCloseTo(
    area(curve, (f) => Math.abs(1 - f)),
    10,
  )
})

test("a circuit goes to MIB's format and back, and its scores need their sign", async () => {
  const { circuit, total } = await json(
    'discover',
    '--size',
    '30',
    '--no-curves',
    '--out',
    'mib.json',
    '--format',
    'mib',
  )
  expect(read('mib.json').cfg).toEqual({ n_layers: 4, n_heads: 4, parallel_attn_mlp: false, d_model: 32 })
  expect(Object.keys(read('mib.json').edges)).toHaveLength(total)

  const convert = ['circuit', 'mib.json', '--out', 'ours.json']
  expect(await lensbench(folder, convert)).toMatchObject({ code: 2, stderr: expect.stringContaining('--helpful') })
  await text([...convert, '--helpful', 'negative'])
  const { edges, scores } = read('ours.json')
  expect(edges.toSorted()).toEqual(circuit.edges.toSorted())
  for (const edge of edges) expect(scores[edge]).toBeCloseTo(-circuit.scores[edge], 5)
})

test('two rows differ by their difference in R, and templates add up to the whole', async () => {
  const board = await json('recover', '--circuit', 'heads.circuit.json', 'heads-and-mlps.circuit.json')
  const [{ first, second, difference }] = board.differences
  expect(difference.value).toBeCloseTo(named(board, first).recovery - named(board, second).recovery, 10)
  const { byTemplate, logitDiff } = named(board, first)
  const weighted = byTemplate.reduce((sum, own, index) => sum + own.logitDiff * board.templates[index].count, 0)
  expect(weighted / board.promptCount).toBeCloseTo(logitDiff, 10)
})

test('several tasks give a circuits × tasks table, without the circuits whose labels a task lacks', async () => {
  const task = (name, slot) =>
    write(`${name}.json`, {
      templates: [`When {name1} and {name2} walked to the school, {${slot}} handed a map to`],
      words: { name: ['Cleo', 'Jon', 'Ben', 'Kit', 'Hal'] },
      clean: { [slot]: '{name2}' },
      corrupt: { [slot]: '{name3}' },
      answers: ['{name1}'],
      distractors: ['{name2}'],
    })
  const tasks = ['--tasks', task('first', 'S2'), task('second', 'giver'), '--count', '6']
  const circuits = [write('plain.json', { nodes: ['m0'] }), write('labelled.json', { nodes: ['a0.h1@S2'] })]
  const output = await text(['recover', '--model', 'model', ...tasks, '--circuit', ...circuits])
  expect(output).toMatch(/R \(gap\) by task\ncircuit +first +second\n/)
  expect(output).toMatch(/\nlabelled +-?\d\.\d+ \(\d+\.\d+\) +left out\n/)
})

test.each([
  [['check'], /accuracy \d[\s\S]*corrupt margin/],
  [['patch', '--sites', 'keys', '--by', 'label'], /At S2\nlayer[\s\S]*At end/],
  [['patch', '--sites', 'residual'], /layer +S2 +end/],
  [['attribute'], /they sum to/],
  [['attention', '--layer', '1', '--head', '2', '--row', '2'], /The corrupt prompt[\s\S]*On row 2, head 1\.2/],
  [['ablate', '--circuit', 'heads.circuit.json'], /The model without it[\s\S]*a1\.h0/],
  [['discover'], /CPR .* CMD/],
])('%j prints its tables, and is stored', async (args, pattern) => {
  const output = await text(onPrompts(...args, '--project', 'study'))
  expect(output).toMatch(pattern)
  const { runs } = JSON.parse(await text(['runs', '--project', 'study', '--json']))
  expect(await text(['runs', String(runs[0].id), '--project', 'study'])).toMatch(pattern)
})

test('a task that the model does not solve is flagged', async () => {
  const rows = readFileSync(join(folder, 'prompts.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const { prompts } = await json('recover', '--circuit', 'heads.circuit.json')
  const wrong = rows.map((row, index) =>
    prompts[index].fullLogitDiff > 0 ? { ...row, answers: row.distractors, distractors: row.answers } : row,
  )
  const output = await text(['patch', '--model', 'model', '--prompts', write('wrong.json', wrong)])
  expect(output).toMatch(/Flag: The model does not solve this task: .* on 0% of them/)
})

test.each([
  [['recover', '--circuit', { nodes: ['a1.h4'] }], 'has a1.h4, but this model has layers 0–3 and heads 0–3'],
  [['ablate', '--circuit', { nodes: ['m1@IO'] }], 'row 1 has no position "IO"'],
  [['recover', '--circuit', { edges: ['a2.h0->a1.h0<q>'] }], 'an edge must end at a later part'],
  [['recover', '--ablation', 'mean', '--circuit', { edges: ['m0->logits'] }], 'Use resample ablation'],
  [['patch', '--by', 'position'], 'positions do not line up'],
  [['patch', '--to', 'a9.h0<q>'], 'this model has layers 0–3'],
  [['patch', '--to', '2.1'], 'a8.h6<v>'],
  [['patch', '--to', 'logits', '--sites', 'mlps'], 'A path starts at a head'],
  [['attention', '--layer', '4', '--head', '0'], 'There is no head 4.0'],
  [['discover', '--method', 'eap', '--metric', 'kl'], 'Use eap-ig'],
  [['discover', '--ablation', 'zero'], 'always resampled'],
  [['discover', '--method', 'greedy', '--size', '21'], 'has 20 nodes'],
  [['discover', '--out', 'missing/found.json'], 'not a folder'],
])('%j is refused', async (args, message) => {
  const given = args.map((arg) => (typeof arg === 'string' ? arg : write('bad.json', arg)))
  expect(await lensbench(folder, onPrompts(...given))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  })
})
