/** A heading or a label that holds one of these words explains it on hover. Earlier entries come first. */
export const glossary: { term: string; pattern: RegExp; meaning: string }[] = [
  {
    term: 'Random-J',
    pattern: /random-j|\bdraws?\b/i,
    meaning: 'A fitted map, scrambled so that it keeps only some properties. Its draws show what chance alone gives.',
  },
  {
    term: 'Transport',
    pattern: /\btransports?\b/i,
    meaning: 'A linear map applied to a layer’s state before the model’s final norm and head read it.',
  },
  {
    term: 'Jacobian lens',
    pattern: /\bjacobian\b/i,
    meaning: 'Reads a state through the mean derivative of the last layer’s state with respect to it.',
  },
  {
    term: 'Tuned lens',
    pattern: /\btuned\b/i,
    meaning: 'Reads a state through an affine map that was trained to predict the model’s output.',
  },
  {
    term: 'Logit lens',
    pattern: /^logit( lens| lane)?$/i,
    meaning: 'Reads a state with the model’s own final norm and head, and nothing fitted.',
  },
  {
    term: 'Gain',
    pattern: /\bgains?\b/i,
    meaning: 'log₂ of a probe’s rank on the control over its rank on the prompt, in bits. One bit halves the rank.',
  },
  {
    term: 'Contrast',
    pattern: /\bcontrasts?\b/i,
    meaning: 'A fitted lane’s gain less the logit lane’s, on the same prompts.',
  },
  {
    term: 'Protocol',
    pattern: /\b(protocols?|prespecified|exploratory)\b/i,
    meaning:
      'All that decides a comparison. It is prespecified if it was saved before any result on its prompts was seen.',
  },
  { term: 'Probe', pattern: /\bprobes?\b/i, meaning: 'A word whose rank a lens is scored by.' },
  { term: 'Control', pattern: /\bcontrols?\b/i, meaning: 'A matched prompt that should not evoke the probes.' },
  {
    term: 'Ablation',
    pattern: /\bablat/i,
    meaning: 'What replaces all that is outside a circuit: the corrupt run’s values, their mean, or zero.',
  },
  {
    term: 'Patching',
    pattern: /\bpatching\b/i,
    meaning:
      'Putting one activation of the clean run into the corrupt run, to see how much of their difference it restores.',
  },
  {
    term: 'R',
    pattern: /\bR\b/,
    meaning: 'Recovery: the logit difference with only the circuit left, over the whole model’s. 1 reproduces it.',
  },
  {
    term: 'Gap',
    pattern: /\bgap\b/i,
    meaning: 'How far a circuit is from the model, template by template, so that misses cannot cancel. 0 is best.',
  },
  {
    term: 'KL',
    pattern: /\bKL\b/,
    meaning: 'How far one distribution over next tokens is from another, in nats. 0 is the same.',
  },
  { term: 'BOS', pattern: /\bBOS\b/, meaning: 'The beginning-of-sequence token, put before each prompt by default.' },
  {
    term: 'Fingerprint',
    pattern: /\bfingerprint\b/i,
    meaning: 'A SHA-256 of a model’s architecture and weights, whatever its name.',
  },
]

/** Call it once. It leaves alone what already has a hint of its own. */
export function explainOnHover(): void {
  const explained = new WeakSet<Element>()
  document.addEventListener('pointerover', ({ target }) => {
    const label = (target as Element).closest<HTMLElement>(
      'th, dt, h1, h2, h3, .field > span, .check, .lane, nav button',
    )
    if (!label || (!explained.has(label) && (label.closest('[title]') ?? label.querySelector('[title]')))) return
    const text = label.firstChild instanceof Text && label.matches('nav *') ? label.firstChild.data : label.textContent
    const found = glossary.filter(({ pattern }) => pattern.test(text.trim()))
    if (found.length === 0) return label.removeAttribute('title')
    label.title = found.map(({ term, meaning }) => `${term}: ${meaning}`).join('\n')
    explained.add(label)
  })
}
