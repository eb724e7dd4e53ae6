// One prompt through every lane: a cell for each layer and position.
import type { RequestOf } from '@shared/requests'
import type { Flag, LensLane, LensResult } from '@shared/results'
import { encodePrompt } from '../../../prompts/encode'
import type { Context, Model } from '../../model/model'
import { transportFlags } from '../../transport/transport'
import { readTransports } from '../../transport/transport-file'
import { sharedLength } from '../places'
import { trackable } from '../probes'
import { fittedLanes, logitLane, randomLanes, readLane, type Reading } from './lanes'
import { positionsOf } from './positions'

/** The model's top token after `ids`. It is a cell of the logit lane, which will not be computed twice. */
async function nextToken(context: Context, ids: readonly number[], reading: Reading) {
  const last = (await positionsOf(context, ids)).slice(-1)
  const { layers } = await readLane(context, logitLane(context.model), last, reading)
  return layers.at(-1)!.positions[0]!.top[0]!
}

function settingFlags(
  { architecture }: Model,
  { prompt, mid, generate }: RequestOf<'lens'>,
  generated: number,
): Flag[] {
  const flags: (Flag | false)[] = [
    prompt.endsWith(' ') && {
      code: 'trailing-space',
      message: 'The prompt ends in a space, which is read as a token of its own. A word usually brings its own space.',
    },
    generated < generate && {
      code: 'context-full',
      message: `The model's context was full after ${generated} of the ${generate} new tokens.`,
    },
    mid &&
      architecture.parallel && {
        code: 'parallel-block',
        message: "This model's MLPs run beside attention, so logit-mid reads a sum that no MLP reads.",
      },
  ]
  return flags.filter((flag) => flag !== false)
}

export async function lens(context: Context, request: RequestOf<'lens'>): Promise<LensResult> {
  const { model } = context
  const { tokenizer, info } = model
  const prompt = encodePrompt(tokenizer, request.prompt, request.bos)
  const { probes, flags: dropped } = trackable(tokenizer, request.track)
  const reading = { top: request.top, probes: probes.map(({ spellings }) => spellings) }
  const transports = await readTransports(request.transports, info)
  const fitted = fittedLanes(transports)
  const wanted = [
    logitLane(model),
    ...(request.mid ? [logitLane(model, 'mid')] : []),
    ...fitted,
    ...randomLanes(transports, request.random, request.seed).filter(
      (_, index) => request.randomOf?.includes(index) ?? true,
    ),
  ]

  const ids = [...prompt]
  const length = Math.min(prompt.length + request.generate, info.context)
  while (ids.length < length) {
    const done = ids.length - prompt.length
    context.report({ stage: 'Continuing the prompt', done, total: length - prompt.length, unit: 'steps' })
    ids.push((await nextToken(context, ids, reading)).id)
  }
  const firstPosition = sharedLength(ids, request.held ?? [])
  const positions = (await positionsOf(context, ids)).slice(firstPosition)
  const lanes: LensLane[] = []
  for (const lane of wanted) {
    context.report({ stage: 'Reading the lanes', done: lanes.length, total: wanted.length, unit: 'steps' })
    lanes.push(await readLane(context, lane, positions, reading))
  }

  const next = await nextToken(context, prompt, reading)
  return {
    tokens: ids.map((id) => tokenizer.token(id)),
    promptLength: prompt.length,
    firstPosition,
    probes: probes.map(({ text }) => text),
    tracks: probes.map(({ probe }) => probe),
    lanes,
    sentence:
      `The model's own output scores ${JSON.stringify(next.text)} first (${(100 * next.prob).toFixed(1)}%); an earlier cell shows how ` +
      'the final readout scores that state, as a display distribution, not what the model will say or why.',
    flags: [
      ...fitted.flatMap(({ name, transport }) => transportFlags(name, transport!, [...ids.keys()])),
      ...dropped,
      ...probes
        .filter(({ spellings }) => spellings.some((id) => ids.includes(id)))
        .map(({ text }) => ({
          code: 'probe-in-prompt',
          message: `"${text}" is among the tokens read, so from there on a good rank may only be a copy of it.`,
        })),
      ...settingFlags(model, request, ids.length - prompt.length),
    ],
  }
}
