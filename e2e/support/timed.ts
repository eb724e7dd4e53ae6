export async function timed(what: string, step: () => Promise<unknown>) {
  const start = performance.now()
  await step()
  console.log(`${((performance.now() - start) / 1000).toFixed(2)} s: ${what}`)
}
