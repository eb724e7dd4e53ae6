// What a greater-than prompt asks, whether it was generated or read from a file.

export const twoDigits = Array.from({ length: 100 }, (_, year) => String(year).padStart(2, '0'))

/** In `… from 1732 to 17`, `YY` is 32, and `through` characters reach its end. */
export function startYear(prompt: string): { YY: number; through: number } | null {
  const match = /^(.*(?<!\d)(\d\d)(\d\d))\D+\2 ?$/s.exec(prompt)
  return match && { YY: Number(match[3]), through: match[1]!.length }
}

export const yearChoices = (YY: number) => ({
  answers: twoDigits.slice(YY + 1),
  distractors: twoDigits.slice(0, YY + 1),
})
