export default function range(n) {
  return Array.from({ length: n }, (_, i) => i);
}
