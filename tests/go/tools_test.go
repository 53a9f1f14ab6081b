package tests

import (
	"testing"

	"warmrun"
)

func TestTools(t *testing.T) {
	client, _ := deploy(t, "go-tools", "import warmrun\n@warmrun.tool(name='double')\ndef handler(n: int):\n return 2 * n")
	tool := must(client.ListFunctionTools(t.Context(), "default", "go-tools")).Items[0]
	equal(t, tool.Anthropic()["input_schema"], any(tool.InputSchema))
	equal(t, tool.OpenAI()["function"].(map[string]any)["name"], any("double"))

	options := warmrun.InvokeFunctionOptions{Tool: tool.Name}
	result := must(client.InvokeFunction(t.Context(), "default", "go-tools", map[string]int{"n": 21}, options))
	equal(t, string(result.Output), "42")
	_, err := client.InvokeFunction(t.Context(), "default", "go-tools", nil, options)
	is(t, err, warmrun.ErrInvalidInput)
}
