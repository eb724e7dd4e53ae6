import { scratchFile } from '@tests/scratch-file'
import { expect, it } from 'vitest'
import { readCircuitFile } from './circuit-file'

const read = (content) => readCircuitFile(scratchFile('mine.json', content))

it("takes the file's name unless the circuit has one", async () => {
  const nodes = ['a9.h9@S1+1', 'm0']
  expect(await read(`\ufeff${JSON.stringify({ nodes })}`)).toEqual({ name: 'mine', keepMlps: false, nodes })
  const named = { name: 'other', keepMlps: true, nodes }
  expect(await read(JSON.stringify(named))).toEqual(named)
})

it.each([
  ['{"keepMLPs": true, "nodes": []}', '"keepMLPs": not a key of a circuit. Use only "name", "keepMlps"'],
  ['{"keepMlps": "false", "nodes": []}', '"keepMlps": '],
  ['{"nodes": ["m0", "9.9"]}', 'Node 2 is "9.9": write a node as a9.h9'],
  ['{"nodes": ["a5.h5@S2->a8.h6<v>"]}', 'has edges'],
  ['{"nodes": {"a0.h0": {"in_graph": true}}, "edges": {}}', 'has edges'],
  ['{"name": "x"}', '"nodes": '],
  ['["m0"]', 'does not hold an object'],
  ['{"nodes": [', 'is not valid JSON'],
])('refuses %s', (content, message) => expect(read(content)).rejects.toThrow(message))
