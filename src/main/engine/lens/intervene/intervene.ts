// Edit the stream along each lane's direction for a token, and along random ones, over a range of strengths.
import { InputError } from '@shared/failure'
import type { RequestOf } from '@shared/requests'
import type { InterveneResult, Measure } from '@shared/results'
import { pack } from '../../model/forward/packing'
import type { Context } from '../../model/model'
import { Resampler } from '../../stats/resampler'
import { transportFlags } from '../../transport/transport'
import { readTransports } from '../../transport/transport-file'
import { bandOf } from '../band'
import { fittedLanes, logitLane } from '../grid/lanes'
import { trackable } from '../probes'
import { effectOf, sentenceOf } from './effects'
import { exampleOf } from './example'
import { copyFlags, reversalFlags } from './flags'
import { outcomesOf, type Outcome } from './outcomes'
import { subjectsOf, type Subject } from './subjects'

type Request = RequestOf<'intervene'>

/** Each measure but the KL, with the spellings that it follows in a subject. */
function followedIn({ model: { tokenizer } }: Context, subjects: readonly Subject[], track: Request['track']) {
  const { probes, flags } = trackable(tokenizer, track)
  const measure = (kind: Measure['kind'], name: string, spellings: (subject: Subject) => number[]) => {
    const different = new Set(subjects.flatMap(spellings))
    const shown = different.size === 1 ? JSON.stringify(tokenizer.token([...different][0]!).text) : name
    return { kind, label: `log P(${shown})`, spellings }
  }
  const answered = subjects.filter(({ answers }) => answers.length > 0).length
  if (answered > 0 && answered < subjects.length) {
    const message = `Only ${answered} of ${subjects.length} prompts have an answer that is one token, so answers are not followed.`
    flags.push({ code: 'answers-dropped', message })
  }
  const followed = [
    measure('token', "each row's token", ({ token }) => [token]),
    ...(subjects[0]!.swapWith === null
      ? []
      : [measure('swap-with', "each row's other token", ({ swapWith }) => [swapWith!])]),
    ...(answered < subjects.length ? [] : [measure('answer', "each row's answer", ({ answers }) => answers)]),
    ...probes.map(({ text, spellings }) => measure('tracked', JSON.stringify(text), () => spellings)),
  ]
  return { followed, flags }
}

export async function intervene(context: Context, request: Request): Promise<InterveneResult> {
  const { model, runner } = context
  const { operation, strength, top } = request
  const transports = await readTransports(request.transports, model.info)
  const band = bandOf(request.layers, model.info, transports)
  const layers = request.layers ? band : band.slice(Math.floor(band.length / 3), Math.ceil((2 * band.length) / 3))
  const { subjects, notes } = subjectsOf(request, model.tokenizer)
  const shown = subjects.find(({ row }) => row === (request.exampleRow ?? row))
  if (!shown)
    throw new InputError(`Row ${request.exampleRow} is not among those edited. Choose another as the example.`)

  const strengths = [...new Set([0, strength, ...request.strengths])].sort((a, b) => a - b)
  const plan = { ...request, layers, transports, strengths }
  const { followed, flags } = followedIn(context, subjects, request.track)
  const probesOf = (subject: Subject) => followed.map(({ spellings }) => spellings(subject))
  const lanes = [logitLane(model), ...fittedLanes(transports)]

  const byLength = subjects.toSorted((a, b) => a.clean.length - b.clean.length)
  const groups = pack(context, byLength, ({ clean }) => ({ rows: clean.length, length: clean.length }))
  const total = groups.length * lanes.length * strengths.length
  let done = 0
  const step = () => context.report({ stage: 'Editing the stream', done: done++, total, unit: 'steps' })
  const outcomes = new Map<Subject, (lane: number, point: number) => Outcome>()
  for (const group of groups) {
    const found = await runner.scoped(() =>
      outcomesOf(context, group, plan, { top, probes: group.map(probesOf) }, step),
    )
    group.forEach((subject, index) => outcomes.set(subject, (lane, point) => found[lane]![point]![index]!))
  }
  const at = (lane: number, point: number) => subjects.map((subject) => outcomes.get(subject)!(lane, point))

  const resampler = new Resampler(
    subjects.map(({ template }) => template),
    request.seed,
  )
  const measures: Measure[] = [
    { kind: 'kl', label: 'KL(before ‖ after)' },
    ...followed.map(({ kind, label }) => ({ kind, label })),
  ]
  const edited = subjects.flatMap((subject) => subject.edited)
  const result = {
    operation,
    layers,
    strength,
    strengths,
    measures,
    lanes: lanes.map(({ name, kind, transport }, lane) => ({
      name,
      kind,
      ...(transport && { transport }),
      curve: strengths.map((strength, point) => ({
        strength,
        effects: measures.map((_, measure) =>
          effectOf(at(lane, point), lane > 0 ? at(0, point) : null, measure, resampler),
        ),
      })),
      outputs: at(lane, strengths.indexOf(strength)).map((outcome) => outcome.lane),
    })),
    rows: subjects.map((subject) => ({
      row: subject.row,
      text: subject.text,
      token: model.tokenizer.token(subject.token),
      swapWith: subject.swapWith === null ? null : model.tokenizer.token(subject.swapWith),
      before: outcomes.get(subject)!(0, 0).before,
    })),
    example: await exampleOf(context, shown, plan, { top, probes: probesOf(shown) }),
    flags: [
      ...lanes.flatMap(({ name, transport }) => (transport ? transportFlags(name, transport, edited) : [])),
      ...copyFlags(subjects),
      ...(operation === 'swap'
        ? lanes.flatMap(({ name }, lane) => reversalFlags(name, at(lane, strengths.indexOf(strength)), strength))
        : []),
      ...flags,
    ],
    resampling: resampler.resampling,
    notes,
  }
  return { ...result, sentence: sentenceOf(result) }
}
