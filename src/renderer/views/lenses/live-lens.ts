import { ref, shallowRef, watch } from 'vue'
import { toFailure } from '@shared/failure'
import { joinLens } from '@shared/lens-cells'
import type { LensLane, ResultOf } from '@shared/results'
import { call } from '../../bridge'
import type { LensForm } from '../../stores/lens'

type Result = ResultOf<'lens'>

/** Long enough to pass over the middle of a word, and too short to notice. */
const pauseMilliseconds = 40

/** Lanes that are still being read keep their room and the cells that hold, so that nothing jumps as one types. */
const cutTo = (lane: LensLane, count: number): LensLane => ({
  ...lane,
  layers: lane.layers.map(({ layer, positions }) => ({ layer, positions: positions.slice(0, count) })),
})

/**
 * The readout of an order as it changes. The logit lane comes first, only the cells of changed tokens are sent, and an
 * answer to an older order is dropped.
 */
export function useLiveLens(order: () => LensForm, context: () => unknown) {
  const result = shallowRef<Result | null>(null)
  const error = ref<string | null>(null)
  const reading = ref(false)
  const attempts = ref(0)
  let last: { result: Result; lanes: string; settings: string } | null = null

  async function read(asked: LensForm, isStale: () => boolean) {
    const lanes = JSON.stringify([asked.transports, asked.randomOf, asked.mid, context()])
    const settings = JSON.stringify([{ ...asked, prompt: '', generate: 0 }, context()])
    const earlier = last?.settings === settings ? last.result : null
    const held = earlier?.tokens.map(({ id }) => id)
    const whole = (answer: Result) => (earlier ? joinLens(earlier, answer) : answer)

    if (asked.transports.length > 0) {
      const first = await call('lens', { ...asked, transports: [], held, preview: true })
      if (isStale()) return
      const awaited = last?.lanes === lanes ? last.result.lanes.slice(first.lanes.length) : []
      result.value = {
        ...whole(first),
        lanes: [...whole(first).lanes, ...awaited.map((lane) => cutTo(lane, first.firstPosition))],
      }
    }
    const answer = whole(await call('lens', { ...asked, held }))
    last = { result: answer, lanes, settings }
    if (!isStale()) result.value = answer
  }

  watch(
    () => JSON.stringify([order(), context(), attempts.value]),
    async (_now, _before, onStale) => {
      let stale = false
      onStale(() => (stale = true))
      reading.value = true
      await new Promise((resume) => setTimeout(resume, pauseMilliseconds))
      if (stale) return
      const failure = order().prompt ? await read(order(), () => stale).then(() => null, toFailure) : null
      if (stale) return
      if (failure || !order().prompt) result.value = null
      error.value = failure?.message ?? null
      reading.value = false
    },
    { immediate: true },
  )
  return { result, error, reading, retry: () => attempts.value++ }
}
