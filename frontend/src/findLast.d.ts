/** The oldest browsers supported have these two, but not the rest of ES2023, such as `toSorted`. */
interface Array<T> {
  findLast(test: (value: T, index: number) => unknown): T | undefined;
  findLastIndex(test: (value: T, index: number) => unknown): number;
}
