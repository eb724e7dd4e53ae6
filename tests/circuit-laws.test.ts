// What must hold by the definitions, whatever the weights.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { edgeBaseOf } from '../src/main/engine/circuit/edge-base'
import { edgeTable, runEdges } from '../src/main/engine/circuit/edge-run'
import { graphOf } from '../src/main/engine/circuit/members'
import { margins } from '../src/main/engine/circuit/outcome'
import { readPairs, tokensOf } from '../src/main/engine/circuit/pairs'
import { baseSites } from '../src/main/engine/circuit/patcher'
import { trace } from '../src/main/engine/model/forward/trace'
import { constant, weight } from '../src/main/engine/tensor/tensor'
import { fromMib, toMib } from '../src/main/prompts/mib-circuit'
import { circuitBench } from './support/circuit-runs'
import { differences } from './support/reference-match'
import { fixtures } from './support/scratch'

const families = readdirSync(fixtures).filter((name) => existsSync(join(fixtures, name, 'expected.jsonl')))
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length
const named = ({ circuits }, name) => circuits.find((circuit) => circuit.name === name)

async function meanMargin(context, final, pairs) {
  return mean((await margins(context, final, pairs)).map(({ logitDiff }) => logitDiff))
}

describe.each(families)('%s', (family) => {
  let context, prompts, run, graph
  beforeAll(async () => {
    ;({ context, prompts, run } = await circuitBench(family, { rows: 4 }))
    graph = graphOf(context.model)
  })

  test.each(['resample', 'mean', 'zero'])(
    'the whole model has R = 1 under %s, and nothing patches to 0',
    async (ablation) => {
      const circuits = [{ name: 'whole', nodes: graph.sources.slice(1) }]
      const board = await run({ kind: 'recover', circuits, ablation, randomCircuits: 1 })
      expect(
        differences(named(board, 'whole'), { recovery: 1, gap: 0, normalizedRecovery: 1, kl: 0, topAgreement: 1 }),
      ).toEqual([])
      expect(named(board, 'empty').patchedRecovery).toBeCloseTo(0, 10)
    },
  )

  test('all edges give 1, and none 0', async () => {
    const circuits = [{ name: 'all', edges: graph.allEdges().map((edge) => graph.name(edge)) }]
    const board = await run({ kind: 'recover', circuits, randomCircuits: 1 })
    const { corruptMargin } = await run({ kind: 'check' })
    expect(differences(named(board, 'all'), { recovery: 1, normalizedRecovery: 1, kl: 0 })).toEqual([])
    expect(named(board, 'empty').logitDiff).toBeCloseTo(corruptMargin.value, 5)
  })

  test('attribution sums to the logit difference', async () => {
    const { embedding, bias, layers, logitDiff, task } = await run({ kind: 'attribute' })
    const parts = [embedding, bias, ...layers.flatMap(({ heads, mlp }) => [...heads, mlp])]
    expect(parts.length * mean(parts.map(({ value }) => value))).toBeCloseTo(logitDiff, 4)
    if (context.model.architecture.finalSoftcap === null) expect(logitDiff).toBeCloseTo(task.margin.value, 4)
  })

  test('a sweep equals one full run for each head', async () => {
    const { recovery, cleanLogitDiff, corruptLogitDiff } = await run({ kind: 'patch' })
    const { pairs } = readPairs(context, prompts, true)
    const clean = await trace(context, tokensOf(pairs, 'clean'), ['z'])
    for (const [layer, row] of recovery.entries()) {
      for (const [head, cell] of row.entries()) {
        const mask = constant(
          row.map((_, each) => Number(each === head)),
          [row.length, 1],
        )
        const { final } = await trace(context, tokensOf(pairs, 'corrupt'), [], (site, z, at) =>
          site === 'z' && at === layer ? z.add(clean.layers[layer].z.sub(z).mul(mask)) : z,
        )
        const patched = corruptLogitDiff + cell * (cleanLogitDiff - corruptLogitDiff)
        expect(await meanMargin(context, final, pairs)).toBeCloseTo(patched, 4)
      }
    }
  })

  test('EAP matches finite differences', async () => {
    const { edgeScores } = await run({ kind: 'discover', method: 'eap', inSample: true, curves: false })
    const { pairs } = readPairs(context, prompts, true)
    const base = await edgeBaseOf(context, pairs, await trace(context, tokensOf(pairs, 'corrupt'), baseSites))
    const edges = graph.allEdges()
    const whole = Float32Array.from(edgeTable(graph, edges))
    const at = (edge, share) => meanMargin(context, runEdges(context.model, base, whole.with(edge, share)), pairs)
    const largest = [...edges.keys()].sort((a, b) => Math.abs(edgeScores[b]) - Math.abs(edgeScores[a]))
    for (const ending of ['<q>', '<k>', '<v>', '->m2', 'logits']) {
      const index = largest.find((each) => graph.name(edges[each]).endsWith(ending))
      const slope = ((await at(edges[index], 1.01)) - (await at(edges[index], 0.99))) / 0.02
      expect(Math.abs(slope - edgeScores[index]), graph.name(edges[index])).toBeLessThan(2e-4 + 0.01 * Math.abs(slope))
    }
  })
})

test('a bias planted in the head moves R, and leaves the bias-free R alone', async () => {
  const { context, prompts, run } = await circuitBench('tiny-gpt2', { rows: 8 })
  const request = { kind: 'recover', ablation: 'zero', circuits: [{ name: 'few', nodes: ['a2.h0'] }] }
  const before = named(await run(request), 'few')

  const { vocabulary } = context.model.architecture
  const bias = new Float32Array(vocabulary)
  for (const { answers } of readPairs(context, prompts, true).pairs) bias[answers[0]] += 50
  context.model.weights.headBias = weight(bias, [vocabulary])
  const after = named(await run(request), 'few')
  expect(Math.abs(after.recovery - before.recovery)).toBeGreaterThan(0.1)
  expect(after.centredRecovery).toBeCloseTo(after.recovery, 5)
  expect(after.biasFreeRecovery).toBeCloseTo(before.biasFreeRecovery, 4)
})

test("a node circuit scores the same as its edges in MIB's format", async () => {
  const { context, run } = await circuitBench('tiny-llama')
  const nodes = { name: 'nodes', keepMlps: true, nodes: ['a0.h1', 'a1.h3', 'a3.h0'] }
  const edges = { name: 'edges', ...fromMib(toMib(nodes, graphOf(context.model).shape), 'file') }
  const board = await run({ kind: 'recover', circuits: [nodes, edges] })
  expect(edges.edges).toContain('a0.h1->a1.h3<k>')
  expect(differences(named(board, 'edges').byPrompt, named(board, 'nodes').byPrompt)).toEqual([])
  expect(board.differences[0].sharedNodes).toEqual(expect.arrayContaining(nodes.nodes))
})

test.each([
  { kind: 'patch', sites: 'patterns', by: 'label' },
  { kind: 'patch', to: ['a2.h1<k>', 'a3.h1<v>'] },
  { kind: 'ablate', ablation: 'mean', circuit: { name: 'few', nodes: ['a0.h1@S2', 'a2.h0', 'm0'] } },
  { kind: 'discover', method: 'eap-ig', size: 40, curves: false },
])('small batches change nothing: %j', async (request) => {
  const [whole, pieces] = await Promise.all(
    [{}, { chunkBytes: 2 ** 12 }].map((size) => circuitBench('tiny-llama', size)),
  )
  const figures = ({ recovery, removals, edgeScores }) => ({
    recovery: recovery ?? null,
    removals: removals ?? null,
    edgeScores: edgeScores ?? null,
  })
  expect(differences(figures(await pieces.run(request)), figures(await whole.run(request)))).toEqual([])
})

test('a sweep reports its grid as it fills, and each spread holds its cell', async () => {
  const { context, run } = await circuitBench('tiny-gpt2', { chunkBytes: 2 ** 15 })
  const grids = []
  context.report = ({ partial }) => partial && grids.push(partial)
  const { recovery, spreads } = await run({ kind: 'patch' })
  expect(grids[0].recovery[0].some((cell) => cell !== null)).toBe(true)
  expect(grids[0].recovery.at(-1)).toEqual([null, null, null, null])
  for (const [layer, row] of spreads.entries()) {
    row.forEach(({ quantiles }, head) =>
      expect(quantiles[0] < recovery[layer][head] && recovery[layer][head] < quantiles[4]).toBe(true),
    )
  }
})

test("the editor's R is the leaderboard's, whatever it scored before", async () => {
  const { run } = await circuitBench('tiny-gpt2')
  const edits = [
    [{ nodes: ['a0.h1', 'a1.h0@S2'] }, 'resample'],
    [{ nodes: ['a0.h1', 'a2.h3@end', 'm0'] }, 'resample'],
    [{ nodes: ['a0.h1'], keepMlps: true }, 'resample'],
    [{ nodes: ['a0.h1'], keepMlps: true }, 'mean'],
    [{ nodes: ['a0.h2'], keepMlps: true }, 'mean'],
    [{ edges: ['input->a0.h1<v>', 'a0.h1->logits'] }, 'resample'],
    [{ edges: ['input->a0.h2<v>', 'a0.h2->logits'] }, 'resample'],
  ]
  for (const [members, ablation] of edits) {
    const circuit = { name: 'edited', ...members }
    const { recovery, interval, gap, normalizedRecovery, size } = await run({ kind: 'preview', circuit, ablation })
    const board = await run({ kind: 'recover', circuits: [circuit], ablation })
    expect(differences(named(board, 'edited'), { recovery, interval, gap, normalizedRecovery, size })).toEqual([])
  }
})
