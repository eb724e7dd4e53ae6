// Install Lensbench outside the checkout as docs/install.md says, then use it as a user would. Linux and macOS.
// `node scripts/test-install.js tarball` tries one way only. The git URL installs what is committed.
import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { chromium, expect } from '@playwright/test'
import { buildIfStale } from '../bin/runtime/build.js'
import { withDisplay } from '../bin/runtime/display.js'
import { findElectron } from '../bin/runtime/electron.js'
import { packageRoot } from '../bin/runtime/package.js'

/** @typedef {{ cwd: string, env?: NodeJS.ProcessEnv }} Place */

/** @type {(program: string, args: string[], place: Place) => string} */
const run = (program, args, place) =>
  execFileSync(program, args, { ...place, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] })
const install = ['install', '--no-audit', '--no-fund', '--prefer-offline']

/** Each gives the installed command. @type {Record<string, (place: Place) => string>} */
const ways = {
  tarball(place) {
    buildIfStale()
    const packed = run('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', place.cwd], {
      cwd: packageRoot,
    })
    run(
      'npm',
      [...install, '--ignore-scripts', '--global', '--prefix', 'global', `./${packed.trim().split('\n').at(-1)}`],
      place,
    )
    return join(place.cwd, 'global/bin/lensbench')
  },
  git(place) {
    const commit = run('git', ['rev-parse', 'HEAD'], { cwd: packageRoot }).trim()
    // With --ignore-scripts, npm would not build the clone. `npm run` passes on the checkout's setting.
    const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'skip', npm_config_ignore_scripts: undefined }
    writeFileSync(join(place.cwd, 'package.json'), '{}')
    run('npm', [...install, `git+${pathToFileURL(join(packageRoot, '.'))}#${commit}`], { ...place, env })
    return join(place.cwd, 'node_modules/.bin/lensbench')
  },
}

/** A comparison and a leaderboard agree with PyTorch, and print. @type {(lensbench: string, place: Place) => void} */
function checkCommandLine(lensbench, place) {
  const cases = readFileSync(join(place.cwd, 'expected.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  /** @type {Record<string, (result: { contrast: { value: number }, circuits: { name: string, recovery: number }[] }) => number>} */
  const figures = {
    compare: ({ contrast }) => contrast.value,
    recover: ({ circuits }) => circuits.find(({ name }) => name === 'heads')?.recovery ?? NaN,
  }
  for (const [command, figure] of Object.entries(figures)) {
    const { args, expected } = cases.find(({ args }) => args[0] === command)
    const result = JSON.parse(run(lensbench, [...args, '--project', 'study', '--json'], place))
    expect(figure(result)).toBeCloseTo(figure(expected), 3)
  }
  run(lensbench, ['report', '--project', 'study', '--out', 'study.pdf'], place)
  assert.equal(readFileSync(join(place.cwd, 'study.pdf'), 'latin1').slice(0, 5), '%PDF-')
}

/** The bare command, with an Electron that lets us look in. @type {(lensbench: string, place: Place) => Promise<void>} */
async function checkWindow(lensbench, { cwd, env }) {
  const watched = join(cwd, 'watched')
  mkdirSync(watched)
  const wrapper = '#!/bin/sh\nexec "$REAL_ELECTRON" "$@" --remote-debugging-port=0\n'
  writeFileSync(join(watched, 'electron'), wrapper, { mode: 0o755 })
  const app = spawn(lensbench, {
    cwd,
    env: { ...env, ELECTRON_OVERRIDE_DIST_PATH: watched, REAL_ELECTRON: findElectron() },
  })
  const ended = once(app, 'exit')
  let log = ''
  app.stderr.on('data', (text) => (log += text))
  try {
    await expect.poll(() => log, { timeout: 60_000 }).toMatch(/ws:\S+\s/)
    const browser = await chromium.connectOverCDP(/ws:\S+/.exec(log)?.[0] ?? '')
    const pages = () => browser.contexts().flatMap((context) => context.pages())
    await expect.poll(() => pages().length, { timeout: 60_000 }).toBe(1)
    await pages()[0]?.getByRole('main').getByRole('button', { name: 'New project…' }).waitFor()
    await browser.close()
  } finally {
    app.kill()
    await ended
  }
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ways)
for (const name of chosen) {
  const way = ways[name]
  assert(way, `${name} is no way to install. Give one of: ${Object.keys(ways).join(', ')}.`)
  const cwd = mkdtempSync(join(tmpdir(), 'lensbench-install-'))
  try {
    const lensbench = way({ cwd })
    cpSync(join(packageRoot, 'tests/fixtures/tiny-gpt2'), cwd, { recursive: true })
    await withDisplay(async (display) => {
      const place = { cwd, env: { ...display, LENSBENCH_HOME: join(cwd, 'home'), HF_HUB_OFFLINE: '1' } }
      checkCommandLine(lensbench, place)
      await checkWindow(lensbench, place)
    })
    console.log(`${name}: installed, agreed with PyTorch, printed a report and opened the window.`)
  } finally {
    rmSync(cwd, { recursive: true, force: true })
  }
}
