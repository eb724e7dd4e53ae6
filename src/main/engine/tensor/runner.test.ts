import { describe, expect, test, vi } from 'vitest'
import { DeviceError, InputError } from '@shared/failure'
import { Device } from './device'
import { providers } from './providers'
import { Runner } from './runner'
import { runtime } from './runtime'
import { range } from './shape'
import { constant, Leaf, scalar, weight } from './tensor'

const devices = {
  cpu: () => new Device('cpu', 1e9),
  webgpu: () => new Device('webgpu', 1e9),
  // The path of CUDA, DirectML and CoreML, on the one provider that every machine has.
  'a device that keeps no tensors': () => new Device('cpu', 1e9, { ...providers.cpu, keeps: 'sessions' }),
}
const row = (...values) => constant(values, [1, values.length])
const doubling = () => weight(Float32Array.of(2, 0, 0, 2), [2, 2])

describe.each(Object.entries(devices))('on %s', (_, makeDevice) => {
  test('graphs of one structure do not mix up their weights', async () => {
    const runner = new Runner(makeDevice())
    const swapping = weight(Float32Array.of(0, 1, 1, 0), [2, 2])
    expect([...(await runner.read([row(1, 3).linear(doubling())]))[0]]).toEqual([2, 6])
    expect([...(await runner.read([row(1, 3).linear(swapping)]))[0]]).toEqual([3, 1])
  })

  test('a result outlives its session, and forgotten weights come back', async () => {
    const runner = new Runner(makeDevice())
    const matrix = doubling()
    const [kept] = await runner.compute([row(1, 3).linear(matrix)])
    // Each scalar makes a session, and 48 are kept.
    for (const offset of range(0, 60)) await runner.read([kept.add(offset)])
    expect([...(await runner.read([kept.linear(matrix)]))[0]]).toEqual([4, 12])
    await runner.device.forgetWeights()
    expect([...(await runner.read([kept.linear(matrix)]))[0]]).toEqual([4, 12])
  })

  test('the best of a large vocabulary is found', async () => {
    const scores = new Float32Array(262_144).map((_, index) => -Math.abs(index - 200_000.25))
    const [best] = await new Runner(makeDevice()).read([constant(scores, [1, scores.length]).topIndices(3)])
    expect([...best]).toEqual([200_000, 200_001, 199_999])
  })
})

test('one session serves every size', async () => {
  const create = vi.spyOn(runtime.InferenceSession, 'create')
  const runner = new Runner(devices.cpu())
  for (const count of [3, 4, 5]) await runner.read([constant(range(0, 2 * count), [count, 2]).linear(doubling())])
  expect(create).toHaveBeenCalledOnce()
  create.mockRestore()
})

test('on WebGPU a result stays on the device, and a weight goes there once', async () => {
  const runner = new Runner(devices.webgpu())
  const matrix = doubling()
  const [first] = await runner.compute([row(1, 3).linear(matrix)])
  expect(first).not.toBeInstanceOf(Leaf)
  matrix.data.fill(0)
  expect([...(await runner.read([first.linear(matrix)]))[0]]).toEqual([4, 12])
})

test('WebGPU refuses a node that would fall back to the CPU', async () => {
  const device = devices.webgpu()
  const program = device.lower([row(1, 3).softmax()])
  program.nodes[0].type = 'LogSoftmax'
  await expect(device.run(program, true)).rejects.toThrow(DeviceError)
})

test('a scope frees all but what it returns, also when it fails', async () => {
  const runner = new Runner(devices.cpu())
  const made = []
  const make = async () => made.push(...(await runner.compute([row(1, 3).add(1)])))
  await runner.scoped(async () => (await make(), await make(), { kept: [made[1]] }))
  await expect(runner.scoped(async () => (await make(), Promise.reject(new Error('stop'))))).rejects.toThrow('stop')
  expect(made.map(({ data }) => data.length)).toEqual([0, 2, 0])
})

test('a tensor that would end the process is refused before it is made', async () => {
  const huge = scalar(1).expand([2 ** 15, 2 ** 14])
  await expect(new Runner(devices.cpu()).read([huge.reduce('sum')])).rejects.toThrow(InputError)
})

test('work that cannot fit is refused with the figures', () => {
  const runner = new Runner(devices.cpu(), undefined, 0.75e9)
  runner.require(0.25e9, 'This', '')
  expect(() => runner.require(0.3e9, 'This', 'Use less.')).toThrow(
    'This needs 0.300 GB beside 0.750 GB of weights, and cpu has 1.00 GB in all. Use less.',
  )
})
