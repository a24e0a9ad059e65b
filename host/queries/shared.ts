// What other entry points need from this folder.
export {};
