import { scratchFile } from '@tests/scratch-file'
import { signed } from '@shared/circuits'
import { expect, it } from 'vitest'
import { readCircuitFile } from './circuit-file'

const open = (content) => readCircuitFile(scratchFile('mine.json', content))
const read = async (content) => (await open(content)).circuit

it("takes the file's name unless the circuit has one", async () => {
  const nodes = ['a9.h9@S1+1', 'm0']
  expect(await read(`\ufeff${JSON.stringify({ nodes })}`)).toEqual({ name: 'mine', keepMlps: false, nodes })
  const named = { name: 'other', keepMlps: true, nodes }
  expect(await read(JSON.stringify(named))).toEqual(named)
})

it("reads MIB's JSON, and keeps its scores only once their sign is known", async () => {
  const edges = { 'input->m0': { score: -2, in_graph: true }, 'm0->logits': { score: 1, in_graph: false } }
  const opened = await open(JSON.stringify({ cfg: {}, nodes: { m0: { in_graph: true } }, edges }))
  expect(signed(opened)).toEqual({ name: 'mine', keepMlps: false, nodes: [], edges: ['input->m0'] })
  expect(signed(opened, 'negative').scores).toEqual({ 'input->m0': 2 })
  expect(signed(opened, 'positive').scores).toEqual({ 'input->m0': -2 })

  const nodes = { input: { in_graph: true }, 'a0.h1': { in_graph: true }, m0: { in_graph: false } }
  expect((await read(JSON.stringify({ nodes }))).nodes).toEqual(['a0.h1'])
})

it.each([
  ['{"keepMLPs": true, "nodes": []}', '"keepMLPs": not a key of a circuit. Use only "name", "keepMlps"'],
  ['{"keepMlps": "false", "nodes": []}', '"keepMlps": '],
  ['{"nodes": ["m0", "9.9"]}', 'Node 2 is "9.9": write a node as a9.h9'],
  ['{"nodes": ["a5.h5@S2->a8.h6<v>"]}', 'Node 1 is "a5.h5@S2->a8.h6<v>"'],
  ['{"edges": ["a5.h5->a8.h6"]}', 'Edge 1 is "a5.h5->a8.h6": write an edge as'],
  ['{"edges": ["input->m0"], "keepMlps": true}', 'either "nodes" or "edges"'],
  ['{"name": "x"}', 'either "nodes" or "edges"'],
  ['{"nodes": {}, "edges": {"input->m0": {"score": 1, "in_graph": false}}}', 'marks no edge and no node'],
  ['{"nodes": {"m0": {"in_graph": true, "neurons": [true, false]}}}', 'single neurons'],
  ['{"nodes": {"m0": true}}', 'is not a MIB circuit'],
  ['["m0"]', 'does not hold an object'],
  ['{"nodes": [', 'is not valid JSON'],
])('refuses %s', (content, message) => expect(read(content)).rejects.toThrow(message))
