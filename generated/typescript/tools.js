// Generated from codegen/runtime/typescript/tools.js. Do not edit; run `make generate`.

/** @type {typeof import("./tools.js").openAiTool} */
export const openAiTool = ({ name, description, inputSchema }) => ({
  type: "function",
  function: { name, description, parameters: inputSchema },
});

/** @type {typeof import("./tools.js").anthropicTool} */
export const anthropicTool = ({ name, description, inputSchema }) => ({
  name,
  description,
  input_schema: { ...inputSchema, type: "object" },
});
