import { deviceNames, type DeviceChoice, type DeviceName, type DeviceStatus } from '@shared/devices'
import { InputError } from '@shared/failure'
import type { Flag } from '@shared/results'
import { worthwhileSpeed, type CheckOutcome } from './self-check'

export type Check = (name: DeviceName, wanted: boolean) => Promise<CheckOutcome>

const speedOf = (outcome: CheckOutcome) => (outcome.state === 'passed' ? outcome.speed : 0)

function noteOn(name: DeviceName, outcome: CheckOutcome): string {
  if ('speed' in outcome) {
    const rate = `${outcome.speed.toPrecision(2)} times as fast as the CPU at matrix products`
    return outcome.speed >= worthwhileSpeed
      ? `${name} is ${rate}.`
      : `${name} is only ${rate}; it may be a software adapter.`
  }
  const reason = outcome.reason.replace(/\.$/, '')
  return outcome.state === 'absent'
    ? `${name} is not available: ${reason}.`
    : `${name} failed its self-check and is not used: ${reason}.`
}

async function checkAll(check: Check, wanted: boolean) {
  const outcomes: { name: DeviceName; outcome: CheckOutcome }[] = []
  // One at a time, as each is timed.
  for (const name of deviceNames) if (name !== 'cpu') outcomes.push({ name, outcome: await check(name, wanted) })
  const fastest = outcomes.reduce((best, next) => (speedOf(next.outcome) > speedOf(best.outcome) ? next : best))
  return { outcomes, preferred: speedOf(fastest.outcome) >= worthwhileSpeed ? fastest.name : 'cpu' }
}

export async function listDevices(check: Check): Promise<DeviceStatus[]> {
  const { outcomes, preferred } = await checkAll(check, true)
  const gpus = outcomes.map(({ name, outcome }) => ({
    name,
    usable: outcome.state === 'passed',
    note: noteOn(name, outcome),
  }))
  return [{ name: 'cpu' as const, usable: true, note: null }, ...gpus].map((status) => ({
    ...status,
    preferred: status.name === preferred,
  }))
}

/** A device that was named is used or refused. `auto` says which ones it passed over for giving wrong answers. */
export async function chooseDevice(choice: DeviceChoice, check: Check): Promise<{ name: DeviceName; flags: Flag[] }> {
  if (choice === 'auto') {
    const { outcomes, preferred } = await checkAll(check, false)
    const failed = outcomes.filter(({ outcome }) => outcome.state === 'wrong')
    return {
      name: preferred,
      flags: failed.map(({ name, outcome }) => ({ code: 'device-failed', message: noteOn(name, outcome) })),
    }
  }
  const outcome = choice === 'cpu' ? null : await check(choice, true)
  if (outcome && outcome.state !== 'passed') {
    throw new InputError(`${noteOn(choice, outcome)} Install or update its driver, or choose the device auto or cpu.`)
  }
  return { name: choice, flags: [] }
}
