// How a reference case is judged: ids, ranks and sizes are exact, and other numbers agree within 1e-3 (relative above 1).
import { readFileSync } from 'node:fs'

const tolerance = 1e-3
const exactFields = ['id', 'layer', 'rank', 'controlRank', 'size']
const matchedByName = ['lanes', 'circuits']

/** Each place where `actual` lacks or differs from a field of `expected`. */
export function differences(actual, expected, path = 'result', field = '') {
  const differs = [`${path} is ${JSON.stringify(actual)?.slice(0, 80)}, not ${JSON.stringify(expected).slice(0, 80)}`]
  if (typeof expected === 'number' && !exactFields.includes(field)) {
    const near =
      typeof actual === 'number' && Math.abs(actual - expected) <= tolerance * Math.max(1, Math.abs(expected))
    return near ? [] : differs
  }
  if (expected === null || typeof expected !== 'object') return actual === expected ? [] : differs
  if (actual === null || typeof actual !== 'object') return differs
  if (matchedByName.includes(field)) {
    const named = (name) => actual.find((item) => item.name === name)
    return expected.flatMap((item) => differences(named(item.name), item, `${path}.${item.name}`))
  }
  if (Array.isArray(expected) && actual.length !== expected.length) return differs
  return Object.entries(expected).flatMap(([key, value]) => differences(actual[key], value, `${path}.${key}`, key))
}

/** A safetensors file of float32, read here and not by the code under test. */
export function readTensors(path) {
  const file = readFileSync(path)
  const dataStart = 8 + Number(file.readBigUInt64LE(0))
  const header = Object.entries(JSON.parse(file.toString('utf8', 8, dataStart)))
  return Object.fromEntries(
    header
      .filter(([name]) => name !== '__metadata__')
      .map(
        ([
          name,
          {
            dtype,
            shape,
            data_offsets: [start, end],
          },
        ]) => {
          const values = Array.from({ length: (end - start) / 4 }, (_, at) =>
            file.readFloatLE(dataStart + start + 4 * at),
          )
          return [name, { dtype, shape, values }]
        },
      ),
  )
}
