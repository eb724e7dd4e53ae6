import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, test, vi } from 'vitest'
import { launch, launcher, useCommandLine } from './support/command-line'
import { useScratch } from './support/scratch'

const scratch = useScratch()
const lensbench = useCommandLine()

const model = ['--model', 'model', '--device', 'cpu']
const prompts = [...model, '--prompts', 'prompts.jsonl']
const transport = ['--transport', 'jacobian.safetensors']
const lens = ['lens', ...model, '--prompt', 'When Cleo and Jon walked to the school, Jon handed a map to']
const fit = ['fit', 'jacobian', ...model, '--corpus', 'corpus.jsonl', '--tokens', '40', '--skip-first', '4']

async function json(folder, args) {
  const { code, stdout, stderr } = await lensbench(folder, [...args, '--json'])
  expect(code, stderr).toBe(0)
  return JSON.parse(stdout)
}

// The figures are those of tiny-gpt2's reference cases.
test.each([
  [
    [...lens, ...transport, '--track', ' Cleo', '--grid'],
    [/␣Cleo ␣and/, /rank of ␣Cleo/, /keeps every singular value/],
  ],
  [
    [...fit, '--out', 'j.safetensors'],
    [/used/, /cosine/, /preliminary/],
  ],
  [
    ['compare', ...prompts, ...transport, '--layers', '1-2'],
    [/logit +0\.311/, /logit lens +-0\.042/, /Verdict: not-shown/],
  ],
  [
    ['patch', ...prompts],
    [/3\.511 clean, 3\.182 corrupt/, /0 +0\.137 +0\.744 +0\.043 +-0\.072/],
  ],
  [
    ['recover', ...prompts, '--circuit', 'heads.circuit.json'],
    [/heads +9 +0\.974/, /^empty/m, /^random-1/m],
  ],
])('%j prints a table, and its stored run prints the same', async (args, patterns) => {
  const folder = scratch.copyOf('tiny-gpt2')
  const { stdout, stderr } = await lensbench(folder, [...args, '--project', 'study'])
  expect(stderr).toMatch(/Stored as run 1/)
  for (const pattern of [...patterns, /device cpu/]) expect(stdout).toMatch(pattern)
  const stored = await lensbench(folder, ['runs', '1', '--project', 'study', '--grid'])
  expect(stored.stdout.split("\nIn the project's folder, this repeats it:\n")).toEqual([
    stdout,
    expect.stringMatching(/^lensbench .*\n$/),
  ])
})

test.each([
  'lens',
  'fit',
  'compare',
  'protocol',
  'intervene',
  'patch',
  'recover',
  'runs',
  'report',
  'models',
  'devices',
])('%s --help has an example', async (command) => {
  const { code, stdout } = await lensbench('.', [command, '--help'])
  expect(code).toBe(0)
  expect(stdout).toContain(`Example:\n  lensbench ${command}`)
})

test('options reach the request, and a moved project keeps the transport that a run used', async () => {
  const folder = scratch.copyOf('tiny-gpt2')
  const options = [
    '--no-bos',
    '--seed',
    '7',
    '--top',
    '3',
    '--track',
    'Jon',
    'Ben',
    '--track',
    ' Kit',
    '--random',
    'sign',
  ]
  const result = await json(folder, [...lens, ...transport, ...options, '--project', 'study'])
  const bytes = readFileSync(join(folder, 'jacobian.safetensors'))
  rmSync(join(folder, 'jacobian.safetensors'))
  renameSync(join(folder, 'study'), join(folder, 'moved'))

  const run = await json(folder, ['runs', '1', '--project', 'moved'])
  expect(run.result).toEqual(result)
  expect(run.request).toMatchObject({ bos: false, seed: 7, top: 3, track: ['Jon', 'Ben', ' Kit'], random: 'sign' })
  expect(readFileSync(run.request.transports[0]).equals(bytes)).toBe(true)
})

test('a prompt may look like an option', async () => {
  const { tokens } = await json(scratch.copyOf('tiny-gpt2'), ['lens', ...model, '--no-bos', '--prompt', '-Very'])
  expect(tokens.map(({ text }) => text).join('')).toBe('-Very')
})

test('answers that got a space are listed', async () => {
  const folder = scratch.copyOf('tiny-gpt2')
  const path = join(folder, 'prompts.jsonl')
  writeFileSync(path, readFileSync(path, 'utf8').replace('[" Lou"]', '["Lou"]'))
  expect((await lensbench(folder, ['patch', ...prompts])).stdout).toMatch(/A space was put before.*Lou \(row 1\)/)
})

test("a prompt's control characters never reach the terminal", async () => {
  const folder = scratch.copyOf('tiny-gpt2')
  const shown = await lensbench(folder, ['lens', ...model, '--prompt', 'a\x1b[2J\x07\r', '--project', 'study'])
  const listed = await lensbench(folder, ['runs', '--project', 'study'])
  for (const { stdout } of [shown, listed]) {
    expect(stdout).toContain('\\u001b')
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u)
  }
})

test('report hands the project to the desktop, and fails if that does', async () => {
  const folder = scratch.copyOf('tiny-gpt2')
  await json(folder, [...lens, '--project', 'study'])
  const openDesktop = vi.fn().mockResolvedValueOnce(0).mockResolvedValueOnce(1)
  const report = () => lensbench(folder, ['report', '--project', 'study', '--out', 'a.pdf'], { openDesktop })
  expect([(await report()).code, (await report()).code]).toEqual([0, 1])
  const args = [`--report-project=${join(folder, 'study')}`, `--report-out=${join(folder, 'a.pdf')}`, '--report-paper=']
  expect(openDesktop).toHaveBeenCalledWith(args, { hidden: true })
})

test('models and devices list what is there', async () => {
  const folder = scratch.copyOf('tiny-gpt2')
  const { models } = await json(folder, ['models', '--folder', '.'])
  expect(models).toMatchObject([{ source: join(folder, 'model'), family: 'gpt2' }])
  expect((await lensbench(folder, ['devices'])).stdout).toMatch(/^cpu +yes/m)
})

test('a large result arrives whole through a pipe, and SQLite is loaded only for a project', async () => {
  const folder = scratch.copyOf('tiny-gpt2')
  const watcher = join(folder, 'watcher.cjs')
  writeFileSync(watcher, `process.on('exit', () => console.error(Object.keys(require.cache).join()))`)
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(watcher)}` }
  const plain = await launch(folder, [...lens, ...transport, '--top', '100', '--json'], env)
  expect(plain.stdout.length).toBeGreaterThan(500_000)
  expect(JSON.parse(plain.stdout).lanes).toHaveLength(3)
  expect(plain.stderr).not.toMatch(/better-sqlite3/)
  expect((await launch(folder, [...lens, '--project', 'study'], env)).stderr).toMatch(/better-sqlite3/)
})

test('several commands create and write one project at once', async () => {
  const folder = scratch.copyOf('tiny-gpt2')
  const outcomes = await Promise.all([1, 2, 3].map(() => launch(folder, [...lens, ...transport, '--project', 'study'])))
  for (const { code, stderr } of outcomes) expect(code, stderr).toBe(0)
  expect((await json(folder, ['runs', '--project', 'study'])).runs.map(({ id }) => id)).toEqual([3, 2, 1])
})

test.skipIf(process.platform === 'win32')('Ctrl-C stops a fit and stores nothing', async () => {
  const folder = scratch.copyOf('tiny-gpt2')
  const corpus = join(folder, 'corpus.jsonl')
  writeFileSync(corpus, readFileSync(corpus, 'utf8').repeat(5000))
  const args = [...fit, '--sequences', '15000', '--out', 'j.safetensors', '--project', 'study']
  const child = spawn(process.execPath, [launcher, ...args], { cwd: folder, detached: true })
  await once(child.stderr, 'readable')
  // As a terminal does, to the command and its engine alike.
  process.kill(-child.pid, 'SIGINT')
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'close')])
  expect(code).toBe(1)
  expect(stderr).toMatch(/lensbench: Cancelled\.\n$/)
  expect(['j.safetensors', 'study'].filter((name) => existsSync(join(folder, name)))).toEqual([])
})
