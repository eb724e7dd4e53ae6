// Each fixture's circuits.jsonl holds requests on three prompts, and what PyTorch computed for them in float64.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, inject, test } from 'vitest'
import { circuitBench } from './support/circuit-runs'
import { differences } from './support/reference-match'
import { fixtures } from './support/scratch'

const casesFile = (fixture) => join(fixtures, fixture, 'circuits.jsonl')
const fixtureNames = readdirSync(fixtures).filter((name) => existsSync(casesFile(name)))

function casesOf(fixture) {
  const lines = readFileSync(casesFile(fixture), 'utf8').trim().split('\n')
  return lines.map((line) => JSON.parse(line))
}

const titleOf = (request) =>
  Object.values(request)
    .filter((value) => typeof value !== 'object')
    .concat(request.to ?? [])
    .join(' ')

/** The result, with the fields that the cases give in another form. */
function comparable({ edgeScores, ...result }, expected) {
  // Scores of a probability are tiny, so they are compared as shares of the largest.
  const largest = Math.max(...(expected.edgeScores ?? []).map(Math.abs))
  const shares = (scores) => scores && { edgeScores: scores.map((score) => score / largest) }
  const without = Object.fromEntries(result.removals?.map(({ node, recovery }) => [node, recovery]) ?? [])
  return [
    { ...result, ...shares(edgeScores), without, edges: result.circuit?.edges.toSorted() },
    { ...expected, ...shares(expected.edgeScores) },
  ]
}

test('there are cases for grouped queries, parallel blocks and a norm after attention', () => {
  expect(fixtureNames).toEqual(expect.arrayContaining(['tiny-gpt2', 'tiny-llama', 'tiny-neox', 'tiny-gemma2']))
})

// The software adapter is slow, so only `npm run test:webgpu` uses it, on the two models that differ most.
const everyCase = inject('gpuCases') === 'all'
const settings = inject('gpuCases')
  ? (everyCase ? fixtureNames : ['tiny-gpt2', 'tiny-gemma2']).map((name) => [name, 'webgpu'])
  : fixtureNames.map((name) => [name, 'cpu'])

describe.each(settings)('%s on %s', (fixture, device) => {
  let run
  beforeAll(async () => void ({ run } = await circuitBench(fixture, { device, rows: 3 })))

  for (const { request, expected } of casesOf(fixture)) {
    // ACDC adds no operation to those of an edge circuit, and would take minutes.
    if (device === 'webgpu' && request.method === 'acdc' && !everyCase) continue
    test(titleOf(request), async () => {
      const result = await run({ ...request, inSample: true, curves: false })
      expect(differences(...comparable(result, expected)).slice(0, 10)).toEqual([])
    })
  }
})
