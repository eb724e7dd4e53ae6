import { onBeforeUnmount, onMounted, reactive, type Ref } from 'vue'

/** The element's inner size, kept current. */
export function useSize(element: Readonly<Ref<HTMLElement | null>>) {
  const size = reactive({ width: 0, height: 0 })
  const measure = () => Object.assign(size, { width: element.value!.clientWidth, height: element.value!.clientHeight })
  const observer = new ResizeObserver(measure)
  onMounted(() => {
    measure()
    observer.observe(element.value!)
  })
  onBeforeUnmount(() => observer.disconnect())
  return size
}
