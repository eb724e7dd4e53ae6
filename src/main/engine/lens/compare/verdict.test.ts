import { describe, expect, it } from 'vitest'
import { RandomStream } from '../../../random/stream'
import { mean } from '../../stats/mean'
import { Resampler } from '../../stats/resampler'
import { range } from '../../tensor/shape'
import { summaryBy } from './summary'
import { judge } from './verdict'

const termsFor = (templates, { summary = 'mean', ...rest } = {}) => ({
  summary: summaryBy(summary, new Resampler(templates, 0)),
  margin: 0.5,
  fittedLanes: 1,
  matchedControls: true,
  ...rest,
})

describe('the rules', () => {
  const wobble = [1.3, -0.4, 2.2, 0.9, -1.1, 3.4, 0.2, 1.7, -0.6, 2.8, 0.5, 1.1].map((value) => value - 1)
  const around = (centre, spread = 0.1) => wobble.map((value) => centre + spread * value)
  const zero = around(0, 0)
  const verdictOf = (gains, terms = {}) => {
    const whole = { logit: zero, shifted: zero, draws: Array(20).fill(zero), ...gains }
    const templates = terms.templates ?? whole.fitted.map(() => '')
    const { verdict, sentence } = judge('jacobian', whole, termsFor(templates, terms))
    return `${verdict}: ${sentence}`
  }
  const withTies = (count) => range(0, 20).map((draw) => (draw < count ? around(2).toReversed() : zero))

  it.each([
    ['a clear gain', { fitted: around(2) }, /^adds: .*\+2\.00 bits.*exceeds 20 of its 20.*on these templates only\.$/],
    ['a clear loss', { fitted: around(-2) }, /^worse: .*−2\.00 bits/],
    ['a clear gain inside the margin', { fitted: around(0.3) }, /^comparable: /],
    ['a signal in the logit lane too', { fitted: around(5), logit: around(3), shifted: around(3) }, /^adds: /],
    ['a wide interval', { fitted: around(0.3, 2) }, /^not-shown: .*neither clear of zero/],
    ['a gain that the shift explains', { fitted: around(2), shifted: around(2, 1) }, /^not-shown: .*shifted baseline/],
    [
      'a loss that the shift explains',
      { fitted: around(-2), shifted: around(-3) },
      /^not-shown: .*not clearly negative/,
    ],
    ['a tie with one draw in twenty', { fitted: around(2), draws: withTies(1) }, /^adds: .*19 of its 20/],
    ['a tie with two', { fitted: around(2), draws: withTies(2) }, /^not-shown: .*only 18 of its 20/],
    ['nine prompts', { fitted: around(2).slice(3), draws: [zero.slice(3)] }, /^not-shown: .*fewer than ten/],
  ])('%s', (_, gains, expected) => expect(verdictOf(gains)).toMatch(expected))

  // SciPy's exact p for these differences is 0.030.
  it('shares the 5% among the fitted lanes', () => {
    expect(verdictOf({ fitted: around(1, 1) })).toMatch(/^adds/)
    expect(verdictOf({ fitted: around(1, 1) }, { fittedLanes: 2 })).toMatch(/^not-shown: .*2 lanes need 0\.025/)
  })

  it('says how far the finding reaches', () => {
    expect(verdictOf({ fitted: around(2) }, { templates: range(0, 12).map(String) })).not.toMatch(/only|topic/)
    expect(verdictOf({ fitted: around(2) }, { matchedControls: false })).toMatch(/measures the topic too\.$/)
  })

  it('is not moved by one outlier under the median', () => {
    const gains = { fitted: around(0).with(0, 40) }
    expect(verdictOf(gains)).toMatch(/^not-shown/)
    expect(verdictOf(gains, { summary: 'median' })).toMatch(/^comparable/)
  })
})

// Each lane reads the prompts equally well in truth, so every `adds` is a false one. The draws read nothing, and so
// protect against none.
describe('simulated scores with no effect', () => {
  const [trials, vocabulary] = [600, 60]
  const chance = Math.sqrt((0.05 * 0.95) / trials)
  const rankOf = (scores, probe) => scores.reduce((count, score) => count + Number(score >= scores[probe]), 0)

  /** @param evoked how far a prompt lifts its probe's score, in the lane whose scores these are */
  function scoresOf(random, probes, evoked) {
    const noise = () => random.fillNormal(new Float64Array(vocabulary))
    return probes.map((probe, row) => {
      const prompt = noise()
      prompt[probe] += evoked(row)
      return { probe, prompt, control: noise() }
    })
  }
  const gainsOf = (lane) =>
    lane.map(({ probe, prompt, control }) => Math.log2(rankOf(control, probe) / rankOf(prompt, probe)))
  const plus = (lane, shift) => {
    const moved = (scores) => scores.map((score, token) => score + shift[token])
    return lane.map(({ probe, prompt, control }) => ({ probe, prompt: moved(prompt), control: moved(control) }))
  }

  function simulate(name, { templates, rows, lanes = 1, clustering = 0, summary, fittedFrom }) {
    const random = new RandomStream(0, name)
    const units = range(0, templates * rows).map((row) => row % templates)
    const terms = termsFor(units.map(String), { fittedLanes: lanes, summary })
    const probes = units.map((_, row) => row % 10)
    const lane = () => {
      const effects = random.fillNormal(new Float64Array(templates))
      return scoresOf(random, probes, (row) => 1.5 + clustering * effects[units[row]])
    }
    const found = range(0, trials).map(() => {
      const logit = fittedFrom
        ? plus(
            lane(),
            range(0, vocabulary).map((token) => (token < 10 ? -2 : 0)),
          )
        : lane()
      const draws = [gainsOf(scoresOf(random, probes, () => 0))]
      return range(0, lanes).map(() => {
        const fitted = fittedFrom?.(logit, random) ?? lane()
        const shift = range(0, vocabulary).map((token) =>
          mean(fitted.map(({ control }, row) => control[token] - logit[row].control[token])),
        )
        return judge(
          'lane',
          { fitted: gainsOf(fitted), logit: gainsOf(logit), shifted: gainsOf(plus(logit, shift)), draws },
          terms,
        )
      })
    })
    const share = (test) => found.filter(test).length / trials
    const rates = {
      adds: share((judged) => judged.some(({ verdict }) => verdict === 'adds')),
      covered: share(([{ contrast }]) => contrast.low <= 0 && contrast.high >= 0),
      beatsLogit: share(([{ contrast }]) => contrast.low > 0),
    }
    if (process.env.LENSBENCH_DEBUG) console.log(name, rates)
    return rates
  }

  it.each([
    ['plain noise', { templates: 1, rows: 30 }],
    ['plain noise under the median', { templates: 1, rows: 20, summary: 'median' }],
    ['prompts that cluster by template', { templates: 10, rows: 6, clustering: 1 }],
    ['five fitted lanes', { templates: 10, rows: 3, lanes: 5 }],
  ])('%s', (name, settings) => {
    const { adds, covered } = simulate(name, settings)
    expect(adds).toBeLessThan(0.05 + 2 * chance)
    expect(Math.abs(covered - 0.95)).toBeLessThan(3 * chance)
  })

  it('a lens that only adds a constant to each token beats the logit lens, and never gets adds', () => {
    const fittedFrom = (logit, random) =>
      plus(
        logit,
        range(0, vocabulary).map((token) => (token < 10 ? 2.5 : 0) + random.uniform() / 4),
      )
    const { adds, beatsLogit } = simulate('constant', { templates: 10, rows: 3, fittedFrom })
    expect(beatsLogit).toBeGreaterThan(0.9)
    expect(adds).toBe(0)
  })
})
