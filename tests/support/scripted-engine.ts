// An engine whose calls misbehave on request, for testing the process around it.
import { setTimeout as sleep } from 'node:timers/promises'
import { DeviceError, InputError } from '@shared/failure'
import { serve } from '../../src/main/engine/process/server'

const started = { stage: 'Working', done: 0, total: 1, unit: 'steps' }

serve({
  echo: async (input) => input,
  identify: async () => ({ pid: process.pid, telemetry: process.env.ORT_DISABLE_TELEMETRY }),
  refuse: () => Promise.reject(new InputError('Row 3 is bad. Mend it.')),
  crash: () => Promise.reject(new RangeError('Out of range')),
  loseDevice: () => Promise.reject(new DeviceError('The device is lost.')),
  die: async () => process.kill(process.pid, 'SIGKILL'),
  async count(total, { report }) {
    for (let done = 1; done <= total; done++) {
      report({ ...started, done, total })
      await sleep(1)
    }
  },
  async wait(_, { signal, report }) {
    report(started)
    await sleep(60_000, null, { signal })
  },
  async block(_, { report }) {
    report(started)
    await sleep(1)
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000)
  },
})
