// Generated from codegen/runtime/typescript/tools.d.ts. Do not edit; run `make generate`.

import type { Tool } from "./models.js";

/** The tool's definition as OpenAI's Chat Completions API takes it. */
export declare const openAiTool: (tool: Tool) => {
  type: "function";
  function: { name: string; description: string; parameters: Tool["inputSchema"] };
};

/** The tool's definition as Anthropic's Messages API takes it. */
export declare const anthropicTool: (tool: Tool) => {
  name: string;
  description: string;
  input_schema: Tool["inputSchema"] & { type: "object" };
};
