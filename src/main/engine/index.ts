import type { DeviceName } from '@shared/devices'
import { handlers } from './handlers'
import { serve } from './process/server'
import { Device } from './tensor/device'
import { checkFlag } from './tensor/device-checks'
import { machineMemory } from './tensor/memory'
import { selfCheck } from './tensor/self-check'

const [flag, device, wanted] = process.argv.slice(2)
if (flag === checkFlag)
  process.send!(await selfCheck(new Device(device as DeviceName, machineMemory()), wanted === 'true'), () =>
    process.exit(),
  )
else serve(handlers)
