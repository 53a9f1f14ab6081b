package warmrun

// OpenAI gives the tool's definition as OpenAI's Chat Completions API takes it.
func (t Tool) OpenAI() map[string]any {
	function := map[string]any{"name": t.Name, "description": t.Description, "parameters": t.InputSchema}
	return map[string]any{"type": "function", "function": function}
}

// Anthropic gives the tool's definition as Anthropic's Messages API takes it.
func (t Tool) Anthropic() map[string]any {
	return map[string]any{"name": t.Name, "description": t.Description, "input_schema": t.InputSchema}
}
