// The study runs in a network of its own, which has only a loopback interface. There the kernel counts every attempt
// to reach anything else, whichever process makes it.
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect } from '@playwright/test'
import { hasNamespaces } from '../tests/support/namespace'
import { packageRoot } from './support/app-window'
import { test } from './support/desk'

/** Packets with no route, and those to a port of the loopback on which nothing listens, such as a resolver's. */
function attempts() {
  const lines = readFileSync('/proc/net/snmp', 'utf8').split('\n')
  const counter = (protocol, name) => {
    const [names, values] = lines.filter((line) => line.startsWith(`${protocol}:`)).map((line) => line.split(' '))
    return Number(values[names.indexOf(name)])
  }
  const ipv6 = /Ip6OutNoRoutes\s+(\d+)/.exec(readFileSync('/proc/net/snmp6', 'utf8'))[1]
  return counter('Ip', 'OutNoRoutes') + counter('Udp', 'NoPorts') + counter('Tcp', 'AttemptFails') + Number(ipv6)
}

test('a whole study on a local model makes no network connection', async ({ desk }, { outputDir }) => {
  test.skip(!hasNamespaces || spawnSync('ip', ['-V']).status !== 0, 'It needs unshare and ip, on Linux.')
  if (!process.env.LENSBENCH_SEALED) {
    const again = [process.execPath, 'scripts/run.js', 'playwright', 'test', 'no-network', '--output', outputDir]
    const { status, stdout } = spawnSync('unshare', ['-rn', 'sh', '-c', 'ip link set lo up && "$@"', 'sh', ...again], {
      cwd: packageRoot,
      env: { ...process.env, LENSBENCH_SEALED: '1' },
      encoding: 'utf8',
    })
    return expect([status, stdout]).toEqual([0, expect.stringContaining('1 passed')])
  }

  desk.env.HF_HUB_OFFLINE = ''
  const before = attempts()
  const window = await desk.launchWithModel()
  await window.call('runExampleStudy')
  await expect.poll(async () => (await window.call('snapshot')).output.jobs.every(({ failure }) => failure)).toBe(true)
  expect((await window.project()).runs.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(['lens', 'fit', 'patch']),
  )
  await window.willChoose(desk.file('window.pdf'))
  expect(await window.call('exportReport')).not.toHaveProperty('failure')
  const study = ['--model', 'model', '--prompts', 'prompts.jsonl', '--project', 'study']
  await desk.command('compare', ...study, '--transport', 'jacobian.safetensors')
  await desk.command('recover', ...study, '--circuit', 'heads.circuit.json')
  await desk.command('report', '--project', 'study', '--out', 'command.pdf')
  await window.app.close()
  expect(attempts()).toBe(before)

  // The counters do notice a connection.
  await expect(desk.command('models', 'download', 'lab/absent')).rejects.toThrow('lab/absent')
  expect(attempts()).toBeGreaterThan(before)
})
