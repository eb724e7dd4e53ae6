// A run's command goes through a real shell and the real parser, and must ask for the very same run.
import { execFileSync } from 'node:child_process'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { useCommandLine } from './support/command-line'
import { useScratch } from './support/scratch'

const scratch = useScratch()
const lensbench = useCommandLine()
const folder = scratch.copyOf('tiny-gpt2')
const study = join(folder, 'study')

async function succeed(cwd, args) {
  const { code, stdout, stderr } = await lensbench(cwd, args)
  expect(code, stderr).toBe(0)
  return stdout
}

async function newestRun() {
  const [{ id }] = JSON.parse(await succeed(study, ['runs', '--project', '.', '--json'])).runs
  return JSON.parse(await succeed(study, ['runs', `${id}`, '--project', '.', '--json']))
}

const store = (args) => succeed(folder, [...args, '--model', 'model', '--project', 'study']).then(newestRun)
const wordsOf = (command) =>
  execFileSync('bash', ['-c', `printf '%s\\0' ${command}`], { encoding: 'utf8' })
    .split('\0')
    .slice(1, -1)

const task = ['--tasks', 'ioi', '--count', '4']
const jacobian = ['--transport', 'jacobian.safetensors']

test.each([
  ['lens', '--prompt', 'It\'s "$HOME" `x` ! é', '--track', ' Cleo', 'Jon', '--top', '2', '--mid', ...jacobian],
  ['lens', "--prompt=-a\n\tb\\n\u200b'", '--track=-', '--no-bos', '--device', 'cpu', '--generate', '1'],
  ['fit', 'jacobian', '--sequences', '2', '--tokens', '20', '--skip-first', '3', '--shard', '1/2', '--out', 'x'],
  ['fit', 'tuned', '--sequences', '2', '--tokens', '20', '--learning-rate', '0.5', '--out', 'x'],
  ['compare', ...task, ...jacobian, '--layers', '1-2', '--positions', 'S2', 'end', '--draws', '2', '--seed=-3'],
  ['intervene', '--prompt', 'When Cleo', '--token', 'Jon', '--strengths=-1,2', '--layers', '1', '--draws', '1'],
  ['check', ...task, '--split', 'score'],
  ['patch', ...task, '--to', 'a3.h1<v>', 'a3.h0<q>', '--metric', 'kl', '--direction', 'corrupt-to-clean'],
  ['attribute', ...task],
  ['discover', ...task, '--method', 'eap', '--no-curves', '--in-sample', '--size', '5'],
])('%s %s is spelled out', async (...args) => {
  const first = await store(args)
  const words = wordsOf(first.command)
  expect(words[0]).toBe(args[0])
  await succeed(study, [...words, '--project', '.'])
  const second = await newestRun()
  expect({ ...second.request, out: null }).toEqual({ ...first.request, out: null })
})

test('inputs from files are repeated from the project, whatever has become of the files', async () => {
  const first = await store(['recover', '--prompts', 'prompts.jsonl', '--circuit', 'heads.circuit.json'])
  appendFileSync(join(folder, 'prompts.jsonl'), 'damaged')
  expect(first.command).toBe(`lensbench rerun ${first.id} --project .`)
  await succeed(study, wordsOf(first.command))
  expect((await newestRun()).result).toEqual(first.result)

  await succeed(study, [...wordsOf(first.command), '--set', 'ablation=zero', 'random-circuits=1'])
  const { circuits } = (await newestRun()).result
  expect(circuits).toHaveLength(3)
  expect(circuits.find(({ name }) => name === 'heads').recovery).toBeCloseTo(0.46197, 3)
  for (const [setting, cause] of [
    ['out=/x', 'has no setting out'],
    ['ablation=x', 'ablation: Invalid option'],
  ]) {
    const { code, stderr } = await lensbench(study, [...wordsOf(first.command), '--set', setting])
    expect([code, stderr]).toEqual([2, expect.stringContaining(cause)])
  }
})

test('every command has help with an example', async () => {
  const check = async (path) => {
    const help = await succeed(folder, [...path, '--help'])
    expect(help).toContain(`Example:\n  lensbench ${path.join(' ')}`)
    const names = [...(help.split('\nCommands:\n')[1]?.split('\n\n')[0] ?? '').matchAll(/^ {2}(\w+)/gm)].map(
      ([, name]) => name,
    )
    let count = 1
    for (const name of names) if (name !== 'help') count += await check([...path, name])
    return count
  }
  expect(await check([])).toBeGreaterThan(20)
})
