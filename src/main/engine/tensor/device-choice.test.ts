import { expect, test } from 'vitest'
import { InputError } from '@shared/failure'
import { Device } from './device'
import { chooseDevice, listDevices } from './device-choice'
import { selfCheck } from './self-check'
import { constant } from './tensor'

const machine = (outcomes) => async (name) => outcomes[name] ?? { state: 'absent', reason: 'no driver' }
const passed = (speed) => ({ state: 'passed', speed })
const wrong = { state: 'wrong', reason: 'its answers differ' }

test('auto takes the fastest device that passed its check', async () => {
  expect(await chooseDevice('auto', machine({ webgpu: passed(8), cuda: passed(20) }))).toEqual({
    name: 'cuda',
    flags: [],
  })
  expect((await chooseDevice('auto', machine({}))).name).toBe('cpu')
})

test('a software adapter is used only when it is named', async () => {
  const check = machine({ webgpu: passed(0.01) })
  expect((await chooseDevice('auto', check)).name).toBe('cpu')
  expect((await chooseDevice('webgpu', check)).name).toBe('webgpu')
  expect((await listDevices(check)).slice(0, 2)).toMatchObject([
    { name: 'cpu', preferred: true },
    { name: 'webgpu', usable: true, preferred: false, note: expect.stringContaining('software adapter') },
  ])
})

test('auto passes over a device that fails its check, and says so', async () => {
  expect(await chooseDevice('auto', machine({ webgpu: wrong }))).toEqual({
    name: 'cpu',
    flags: [{ code: 'device-failed', message: expect.stringMatching(/webgpu failed its self-check/) }],
  })
})

test.each(['webgpu', 'cuda'])('%s is refused when named, if it is wrong or absent', async (name) => {
  await expect(chooseDevice(name, machine({ webgpu: wrong }))).rejects.toThrow(InputError)
})

/** The CPU, with every result changed on its way out. */
function faulty(change) {
  const device = new Device('cpu', 1e9)
  const run = device.run.bind(device)
  device.run = async (...args) => (await run(...args)).map(({ data, shape }) => constant(data.map(change), shape))
  return device
}

test.each([
  ['rounds to float16', (value) => Math.f16round(value)],
  ['gives NaN', () => NaN],
  ['gives zeros', () => 0],
])('the self-check catches a device that %s', async (_, change) => {
  expect(await selfCheck(faulty(change), true)).toMatchObject({ state: 'wrong' })
})

test('the software adapter passes the self-check, and is far slower than the CPU', async () => {
  const device = new Device('webgpu', 1e9)
  expect((await selfCheck(device, false)).state).toBe('slow')
  const { state, speed } = await selfCheck(device, true)
  expect(state).toBe('passed')
  expect(speed).toBeLessThan(1)
})
