import { circuitSchema, type Circuit } from '@shared/circuits'

const files = import.meta.glob('@resources/circuits/*.json', { eager: true, import: 'default' })

export const publishedCircuits: Circuit[] = Object.values(files)
  .map((file) => circuitSchema.parse(file))
  .sort((a, b) => (a.name < b.name ? -1 : 1))
