export { GLANCE_FORMAT, GLANCE_KEY, type StoredGlance } from '../vault/glance.ts'
