// lenses.jsonl holds command lines, and what PyTorch computed for them in float64.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { useCommandLine } from './support/command-line'
import { differences } from './support/reference-match'
import { fixtures, useScratch } from './support/scratch'

useScratch()
const lensbench = useCommandLine()
const cases = readFileSync(join(fixtures, 'lenses.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

describe.each(['cpu', 'webgpu'])('on %s', (device) => {
  // The software adapter is slow, and the families have their own tests on it.
  for (const { fixture, args, expected } of cases.filter((own) => device === 'cpu' || own.fixture === 'tiny-gpt2')) {
    test(`${fixture}: ${args.toSpliced(1, 2).join(' ')}`, async () => {
      const settings = ['--model', 'model', '--transport', 'jacobian.safetensors', '--device', device, '--json']
      const { code, stdout, stderr } = await lensbench(join(fixtures, fixture), [...args, ...settings])
      expect(code, stderr).toBe(0)
      expect(differences(JSON.parse(stdout), { ...expected, device }).slice(0, 10)).toEqual([])
    })
  }
})
