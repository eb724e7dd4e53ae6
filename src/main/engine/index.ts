import type { DeviceName } from '@shared/devices'
import { handlers } from './handlers'
import { serve } from './process/server'
import { checkFlag } from './tensor/device-checks'
import { selfCheck } from './tensor/self-check'

const [flag, device] = process.argv.slice(2)
if (flag === checkFlag) process.send!(await selfCheck(device as DeviceName), () => process.exit())
else serve(handlers)
