import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { InputError } from '@shared/failure'
import { JobQueue } from './job-queue'
import { LatestOnly } from './lenses/latest-only'
import { TimeLeft } from './time-left'

const untilCancelled = ({ signal }) => sleep(60_000, null, { signal })
const states = (queue) => queue.list().map(({ title, state }) => `${title} ${state}`)

test('jobs run one at a time, in order, and leave the list', async () => {
  const queue = new JobQueue(() => {})
  const gate = Promise.withResolvers()
  const second = vi.fn(async () => 2)
  const tickets = [queue.add('a', () => gate.promise), queue.add('b', second)]
  await sleep(5)
  expect(states(queue)).toEqual(['a running', 'b queued'])
  expect(second).not.toHaveBeenCalled()
  gate.resolve(1)
  expect(await Promise.all(tickets.map(({ result }) => result))).toEqual([1, 2])
  expect(queue.list()).toEqual([])
})

test('a failed job stays until it is dismissed, and the next one runs', async () => {
  const queue = new JobQueue(() => {})
  const failed = queue.add('a', () => Promise.reject(new InputError('Row 2 is bad.')))
  expect(await queue.add('b', async () => 'ran').result).toBe('ran')
  expect(queue.list()).toMatchObject([{ state: 'failed', failure: { kind: 'input', message: 'Row 2 is bad.' } }])
  expect(queue.busy).toBe(false)
  queue.cancel(failed.id)
  expect(queue.list()).toEqual([])
})

test('Cancel stops a running job, and a waiting one never starts', async () => {
  const queue = new JobQueue(() => {})
  const waiting = vi.fn()
  const [a, b, c] = [queue.add('a', untilCancelled), queue.add('b', waiting), queue.add('c', async () => 'ran')]
  await sleep(5)
  queue.cancel(b.id)
  queue.cancel(a.id)
  expect(await Promise.all([a.result, b.result, c.result])).toEqual([null, null, 'ran'])
  expect(waiting).not.toHaveBeenCalled()
  expect(queue.list()).toEqual([])
})

test('a flood of progress makes one notice, with the latest count', async () => {
  const counts = []
  const queue = new JobQueue(([job]) => job?.progress && counts.push(job.progress.done))
  queue.add('a', (work) => {
    for (let done = 1; done <= 500; done++) work.report({ stage: 'Downloading', done, total: 500, unit: 'bytes' })
    return untilCancelled(work)
  })
  await vi.waitFor(() => expect(counts).toEqual([500]), 10_000)
  await queue.cancelAll()
})

test('time left counts only the work of this start and this stage', () => {
  const timeLeft = new TimeLeft()
  const at = (seconds, stage, done) => timeLeft.estimate({ stage, done, total: 100, unit: 'sequences' }, seconds * 1000)
  expect(at(0, 'Fitting', 80)).toBeNull()
  expect(at(10, 'Fitting', 85)).toBe(30)
  expect(at(11, 'Saving', 90)).toBeNull()
  expect(at(13, 'Saving', 95)).toBe(2)
})

test('of the tasks that wait for a running one, only the newest runs', async () => {
  const latest = new LatestOnly()
  const gate = Promise.withResolvers()
  const first = latest.run(() => gate.promise)
  await sleep(1)
  const later = ['b', 'c'].map((name) => latest.run(async () => name).catch((error) => error.name))
  gate.resolve('a')
  expect(await Promise.all([first, ...later])).toEqual(['a', 'AbortError', 'c'])
})
