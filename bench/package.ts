/** The benchmarks drive a built package through its public interface, and the gate holds two builds at once. */
import type * as thud2d from "../host/index.js";

export type Package = typeof thud2d;
export type * from "../host/index.js";

/** The build in dist/, unless given the URL of another. */
export const loadPackage = (url: string = "thud2d"): Promise<Package> => import(url);
