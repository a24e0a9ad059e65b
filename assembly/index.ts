export { release } from "./memory/heap";
