// Code generated from spec/warmrun.yaml. DO NOT EDIT.

package warmrun

import (
	"context"
	"iter"
	"net/url"
)

// InvokeFunctionOptions are sent where they are not zero.
type InvokeFunctionOptions struct {
	// Names the call in replies and logs. Made if absent, and always echoed.
	InvocationID string
	// Seconds that the call may run, in place of the pool's executionTimeout.
	Timeout float64
	// Higher leaves the queue sooner. 0 if absent.
	Priority int
	// A W3C trace context for the handler. A malformed one is ignored.
	Traceparent string
	// The tool to call. It may be absent if there is only one.
	Tool string
	// Answer with a generator's items as one list in output, in place of a stream.
	Collect bool
	// Hand the body to the handler as it arrives: items for one JSON value on each line, or bytes.
	StreamInput string
	// How many functions' calls led to this one. context.invoke sets it.
	Depth *int
	// Seconds until the caller's own deadline. They can shorten the timeout, and never extend it.
	TimeLeft float64
}

// InvokeFunction calls a Function's least busy Run. Needs create on functions/invoke.
func (c *Client) InvokeFunction(ctx context.Context, namespace, name string, body any, options InvokeFunctionOptions) (InvokeResult, error) {
	r := newRequest("POST", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions/"+url.PathEscape(name)+":invoke")
	r.invocationID = options.InvocationID
	r.setInput(body, 1048576, options.StreamInput)
	set(r.header, "X-Kruntime-Invocation-ID", options.InvocationID)
	set(r.header, "X-Kruntime-Timeout", options.Timeout)
	set(r.header, "X-Kruntime-Priority", options.Priority)
	set(r.header, "traceparent", options.Traceparent)
	set(r.query, "tool", options.Tool)
	set(r.query, "collect", options.Collect)
	set(r.query, "streamInput", options.StreamInput)
	set(r.header, "X-Kruntime-Depth", options.Depth)
	set(r.header, "X-Kruntime-Time-Left", options.TimeLeft)
	return c.result(ctx, r)
}

// StreamFunctionOptions are sent where they are not zero.
type StreamFunctionOptions struct {
	// Names the call in replies and logs. Made if absent, and always echoed.
	InvocationID string
	// Seconds that the call may run, in place of the pool's executionTimeout.
	Timeout float64
	// Higher leaves the queue sooner. 0 if absent.
	Priority int
	// A W3C trace context for the handler. A malformed one is ignored.
	Traceparent string
	// The tool to call. It may be absent if there is only one.
	Tool string
	// Answer with a generator's items as one list in output, in place of a stream.
	Collect bool
	// Hand the body to the handler as it arrives: items for one JSON value on each line, or bytes.
	StreamInput string
	// How many functions' calls led to this one. context.invoke sets it.
	Depth *int
	// Seconds until the caller's own deadline. They can shorten the timeout, and never extend it.
	TimeLeft float64
}

// StreamFunction calls a Function's least busy Run. Needs create on functions/invoke. Yields
// its items.
func (c *Client) StreamFunction(ctx context.Context, namespace, name string, body any, options StreamFunctionOptions) iter.Seq2[StreamEvent, error] {
	r := newRequest("POST", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions/"+url.PathEscape(name)+":invoke")
	r.invocationID = options.InvocationID
	r.setInput(body, 1048576, options.StreamInput)
	set(r.header, "X-Kruntime-Invocation-ID", options.InvocationID)
	set(r.header, "X-Kruntime-Timeout", options.Timeout)
	set(r.header, "X-Kruntime-Priority", options.Priority)
	set(r.header, "traceparent", options.Traceparent)
	set(r.query, "tool", options.Tool)
	set(r.query, "collect", options.Collect)
	set(r.query, "streamInput", options.StreamInput)
	set(r.header, "X-Kruntime-Depth", options.Depth)
	set(r.header, "X-Kruntime-Time-Left", options.TimeLeft)
	return c.events(ctx, r)
}

// InvokeRunOptions are sent where they are not zero.
type InvokeRunOptions struct {
	// Names the call in replies and logs. Made if absent, and always echoed.
	InvocationID string
	// Seconds that the call may run, in place of the pool's executionTimeout.
	Timeout float64
	// Higher leaves the queue sooner. 0 if absent.
	Priority int
	// A W3C trace context for the handler. A malformed one is ignored.
	Traceparent string
	// The tool to call. It may be absent if there is only one.
	Tool string
	// Answer with a generator's items as one list in output, in place of a stream.
	Collect bool
	// Hand the body to the handler as it arrives: items for one JSON value on each line, or bytes.
	StreamInput string
	// How many functions' calls led to this one. context.invoke sets it.
	Depth *int
	// Seconds until the caller's own deadline. They can shorten the timeout, and never extend it.
	TimeLeft float64
}

// InvokeRun calls one Run, and never another. Needs get on that Run.
func (c *Client) InvokeRun(ctx context.Context, namespace, runtime, uid string, body any, options InvokeRunOptions) (InvokeResult, error) {
	r := newRequest("POST", "/v1/namespaces/"+url.PathEscape(namespace)+"/runtimes/"+url.PathEscape(runtime)+"/functions/"+url.PathEscape(uid)+":invoke")
	r.invocationID = options.InvocationID
	r.setInput(body, 1048576, options.StreamInput)
	set(r.header, "X-Kruntime-Invocation-ID", options.InvocationID)
	set(r.header, "X-Kruntime-Timeout", options.Timeout)
	set(r.header, "X-Kruntime-Priority", options.Priority)
	set(r.header, "traceparent", options.Traceparent)
	set(r.query, "tool", options.Tool)
	set(r.query, "collect", options.Collect)
	set(r.query, "streamInput", options.StreamInput)
	set(r.header, "X-Kruntime-Depth", options.Depth)
	set(r.header, "X-Kruntime-Time-Left", options.TimeLeft)
	return c.result(ctx, r)
}

// StreamRunOptions are sent where they are not zero.
type StreamRunOptions struct {
	// Names the call in replies and logs. Made if absent, and always echoed.
	InvocationID string
	// Seconds that the call may run, in place of the pool's executionTimeout.
	Timeout float64
	// Higher leaves the queue sooner. 0 if absent.
	Priority int
	// A W3C trace context for the handler. A malformed one is ignored.
	Traceparent string
	// The tool to call. It may be absent if there is only one.
	Tool string
	// Answer with a generator's items as one list in output, in place of a stream.
	Collect bool
	// Hand the body to the handler as it arrives: items for one JSON value on each line, or bytes.
	StreamInput string
	// How many functions' calls led to this one. context.invoke sets it.
	Depth *int
	// Seconds until the caller's own deadline. They can shorten the timeout, and never extend it.
	TimeLeft float64
}

// StreamRun calls one Run, and never another. Needs get on that Run. Yields its items.
func (c *Client) StreamRun(ctx context.Context, namespace, runtime, uid string, body any, options StreamRunOptions) iter.Seq2[StreamEvent, error] {
	r := newRequest("POST", "/v1/namespaces/"+url.PathEscape(namespace)+"/runtimes/"+url.PathEscape(runtime)+"/functions/"+url.PathEscape(uid)+":invoke")
	r.invocationID = options.InvocationID
	r.setInput(body, 1048576, options.StreamInput)
	set(r.header, "X-Kruntime-Invocation-ID", options.InvocationID)
	set(r.header, "X-Kruntime-Timeout", options.Timeout)
	set(r.header, "X-Kruntime-Priority", options.Priority)
	set(r.header, "traceparent", options.Traceparent)
	set(r.query, "tool", options.Tool)
	set(r.query, "collect", options.Collect)
	set(r.query, "streamInput", options.StreamInput)
	set(r.header, "X-Kruntime-Depth", options.Depth)
	set(r.header, "X-Kruntime-Time-Left", options.TimeLeft)
	return c.events(ctx, r)
}

// SpawnFunctionOptions are sent where they are not zero.
type SpawnFunctionOptions struct {
	// Names the call in replies and logs. Made if absent, and always echoed.
	InvocationID string
	// Seconds that the call may run, in place of the pool's executionTimeout.
	Timeout float64
	// Higher leaves the queue sooner. 0 if absent.
	Priority int
	// A W3C trace context for the handler. A malformed one is ignored.
	Traceparent string
	// The tool to call. It may be absent if there is only one.
	Tool string
	// Names the call. The same key and input give the same call, while its record is kept.
	IdempotencyKey string
	// The call starts no earlier than this time, in RFC 3339 form.
	StartTime string
	// How many functions' calls led to this one. context.invoke sets it.
	Depth *int
}

// SpawnFunction queues a call, and answers once it is on disk. Needs create on
// functions/invoke.
func (c *Client) SpawnFunction(ctx context.Context, namespace, name string, body any, options SpawnFunctionOptions) (CallRecord, error) {
	r := newRequest("POST", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions/"+url.PathEscape(name)+":spawn")
	r.invocationID = options.InvocationID
	r.setBody(body, 1048576)
	set(r.header, "X-Kruntime-Invocation-ID", options.InvocationID)
	set(r.header, "X-Kruntime-Timeout", options.Timeout)
	set(r.header, "X-Kruntime-Priority", options.Priority)
	set(r.header, "traceparent", options.Traceparent)
	set(r.query, "tool", options.Tool)
	set(r.header, "Idempotency-Key", options.IdempotencyKey)
	set(r.header, "X-Kruntime-Start-Time", options.StartTime)
	set(r.header, "X-Kruntime-Depth", options.Depth)
	return fetch[CallRecord](ctx, c, r)
}

// ListCallsOptions are sent where they are not zero.
type ListCallsOptions struct {
	// Only calls in these phases, with commas between.
	Phase string
	// List at most this many. If more may follow, the reply has metadata.continue.
	Limit int
	// List the next page: the metadata.continue of the page before.
	ContinueToken string
}

// ListCalls lists the caller's own call records, or everyone's with get on functions/calls.
func (c *Client) ListCalls(ctx context.Context, namespace, name string, options ListCallsOptions) (CallRecordList, error) {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions/"+url.PathEscape(name)+"/calls")
	set(r.query, "phase", options.Phase)
	set(r.query, "limit", options.Limit)
	set(r.query, "continue", options.ContinueToken)
	return fetch[CallRecordList](ctx, c, r)
}

// GetCallOptions are sent where they are not zero.
type GetCallOptions struct {
	// Wait up to this many seconds for the call to end, and then answer as it stands.
	Wait *float64
	// Include the call's input.
	WithInput bool
}

// GetCall reads a call's record. Another's needs get on functions/calls.
func (c *Client) GetCall(ctx context.Context, namespace, name, callId string, options GetCallOptions) (CallRecord, error) {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions/"+url.PathEscape(name)+"/calls/"+url.PathEscape(callId))
	set(r.query, "wait", options.Wait)
	set(r.query, "withInput", options.WithInput)
	return fetch[CallRecord](ctx, c, r)
}

// CancelCall cancels a call, unless it has ended. Another's needs update on functions/calls.
func (c *Client) CancelCall(ctx context.Context, namespace, name, callId string) (CallRecord, error) {
	r := newRequest("POST", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions/"+url.PathEscape(name)+"/calls/"+url.PathEscape(callId)+":cancel")
	return fetch[CallRecord](ctx, c, r)
}

// ReplayCallOptions are sent where they are not zero.
type ReplayCallOptions struct {
	// Names the call. The same key and input give the same call, while its record is kept.
	IdempotencyKey string
}

// ReplayCall spawns a new call with the input of one that has ended. Needs the rights to read
// that one and to call the Function.
func (c *Client) ReplayCall(ctx context.Context, namespace, name, callId string, options ReplayCallOptions) (CallRecord, error) {
	r := newRequest("POST", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions/"+url.PathEscape(name)+"/calls/"+url.PathEscape(callId)+":replay")
	set(r.header, "Idempotency-Key", options.IdempotencyKey)
	return fetch[CallRecord](ctx, c, r)
}

// ListFunctionTools lists a Function's tools, and wakes no worker. Needs the right to call the
// Function.
func (c *Client) ListFunctionTools(ctx context.Context, namespace, name string) (ToolList, error) {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions/"+url.PathEscape(name)+"/tools")
	return fetch[ToolList](ctx, c, r)
}

// ListTools lists the tools of every Function that the caller may call, as FUNCTION_TOOL.
func (c *Client) ListTools(ctx context.Context, namespace string) (ToolList, error) {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/tools")
	return fetch[ToolList](ctx, c, r)
}

// ReadHistory lists a Function's kept revisions, what each changed, and which serve. Needs
// list on Revisions.
func (c *Client) ReadHistory(ctx context.Context, namespace, name string) (History, error) {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions/"+url.PathEscape(name)+"/history")
	return fetch[History](ctx, c, r)
}

// RollBackFunctionOptions are sent where they are not zero.
type RollBackFunctionOptions struct {
	// A revision, or the start of one. If absent: the last other one that served.
	To string
}

// RollBackFunction restores the fields and the pool of a kept revision, and ends any canary.
// It does not wait for the rollout.
func (c *Client) RollBackFunction(ctx context.Context, namespace, name string, options RollBackFunctionOptions) (Function, error) {
	r := newRequest("POST", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions/"+url.PathEscape(name)+":rollback")
	set(r.query, "to", options.To)
	return fetch[Function](ctx, c, r)
}

// PromoteFunction gives every call to a Function's canary, unless that was withdrawn. With no
// canary it changes nothing. It does not wait for the rollout.
func (c *Client) PromoteFunction(ctx context.Context, namespace, name string) (Function, error) {
	r := newRequest("POST", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions/"+url.PathEscape(name)+":promote")
	return fetch[Function](ctx, c, r)
}

// ReadRunLogsOptions are sent where they are not zero.
type ReadRunLogsOptions struct {
	// Go on as lines are printed.
	Follow bool
	// Only the lines of this call.
	InvocationID string
	// Start with at most this many of the last lines.
	Tail *int
}

// ReadRunLogs reads what a Run printed. Needs get on that Run.
func (c *Client) ReadRunLogs(ctx context.Context, namespace, name string, options ReadRunLogsOptions) iter.Seq2[LogLine, error] {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/runs/"+url.PathEscape(name)+"/logs")
	set(r.query, "follow", options.Follow)
	set(r.query, "invocationId", options.InvocationID)
	set(r.query, "tail", options.Tail)
	return stream[LogLine](ctx, c, r)
}

// ReadFunctionLogsOptions are sent where they are not zero.
type ReadFunctionLogsOptions struct {
	// Go on as lines are printed.
	Follow bool
	// Only the lines of this call.
	InvocationID string
	// Start with at most this many of the last lines.
	Tail *int
}

// ReadFunctionLogs reads what a Function's Runs printed. Needs get on those Runs.
func (c *Client) ReadFunctionLogs(ctx context.Context, namespace, name string, options ReadFunctionLogsOptions) iter.Seq2[LogLine, error] {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions/"+url.PathEscape(name)+"/logs")
	set(r.query, "follow", options.Follow)
	set(r.query, "invocationId", options.InvocationID)
	set(r.query, "tail", options.Tail)
	return stream[LogLine](ctx, c, r)
}

// PutSecret stores a Secret that Runs may read. No route reads it back.
func (c *Client) PutSecret(ctx context.Context, namespace, name string, body Values) (StoredValues, error) {
	r := newRequest("PUT", "/v1/namespaces/"+url.PathEscape(namespace)+"/secrets/"+url.PathEscape(name))
	r.setBody(body, 1048576)
	return fetch[StoredValues](ctx, c, r)
}

// DeleteSecret deletes a Secret.
func (c *Client) DeleteSecret(ctx context.Context, namespace, name string) error {
	r := newRequest("DELETE", "/v1/namespaces/"+url.PathEscape(namespace)+"/secrets/"+url.PathEscape(name))
	_, err := fetch[struct{}](ctx, c, r)
	return err
}

// PutConfigMap stores a ConfigMap that Runs may read.
func (c *Client) PutConfigMap(ctx context.Context, namespace, name string, body Values) (StoredValues, error) {
	r := newRequest("PUT", "/v1/namespaces/"+url.PathEscape(namespace)+"/configmaps/"+url.PathEscape(name))
	r.setBody(body, 1048576)
	return fetch[StoredValues](ctx, c, r)
}

// DeleteConfigMap deletes a ConfigMap.
func (c *Client) DeleteConfigMap(ctx context.Context, namespace, name string) error {
	r := newRequest("DELETE", "/v1/namespaces/"+url.PathEscape(namespace)+"/configmaps/"+url.PathEscape(name))
	_, err := fetch[struct{}](ctx, c, r)
	return err
}

// ReadRuntimeMetricsOptions are sent where they are not zero.
type ReadRuntimeMetricsOptions struct {
	// The namespace. default if absent.
	Namespace string
}

// ReadRuntimeMetrics reads the metrics of every pool in a namespace. Needs list on Runs there.
func (c *Client) ReadRuntimeMetrics(ctx context.Context, options ReadRuntimeMetricsOptions) (RuntimeMetrics, error) {
	r := newRequest("GET", "/api/runtime/metrics")
	set(r.query, "namespace", options.Namespace)
	return fetch[RuntimeMetrics](ctx, c, r)
}

// CheckHealth answers while the gateway is alive.
func (c *Client) CheckHealth(ctx context.Context) (Health, error) {
	r := newRequest("GET", "/healthz")
	return fetch[Health](ctx, c, r)
}

// CheckReadiness answers 200 once the gateway knows its routes, until it starts to stop.
func (c *Client) CheckReadiness(ctx context.Context) (Health, error) {
	r := newRequest("GET", "/readyz")
	return fetch[Health](ctx, c, r)
}

// ReadOpenAPI this contract, as OpenAPI.
func (c *Client) ReadOpenAPI(ctx context.Context) (map[string]any, error) {
	r := newRequest("GET", "/openapi.json")
	return fetch[map[string]any](ctx, c, r)
}

// EvaluateOptions are sent where they are not zero.
type EvaluateOptions struct {
	// Seconds that the call may run, in place of the pool's executionTimeout.
	Timeout float64
}

// Evaluate runs a KRM function on a ResourceList. Needs create on functions/evaluate.
func (c *Client) Evaluate(ctx context.Context, namespace string, body EvaluationRequest, options EvaluateOptions) (EvaluationResult, error) {
	r := newRequest("POST", "/v1/namespaces/"+url.PathEscape(namespace)+"/krm:evaluate")
	r.setBody(body, 13631488)
	set(r.header, "X-Kruntime-Timeout", options.Timeout)
	return fetch[EvaluationResult](ctx, c, r)
}

// CreateRun creates a Run.
func (c *Client) CreateRun(ctx context.Context, namespace string, body Run) (Run, error) {
	r := newRequest("POST", "/v1/namespaces/"+url.PathEscape(namespace)+"/runs")
	r.setBody(body, 1441792)
	return fetch[Run](ctx, c, r)
}

// ListRunsOptions are sent where they are not zero.
type ListRunsOptions struct {
	// Only objects with these labels, such as team=a,tier!=test.
	LabelSelector string
	// List at most this many. If more may follow, the reply has metadata.continue.
	Limit int
	// List the next page: the metadata.continue of the page before.
	ContinueToken string
	// Leave out each object's spec.source, and kubectl's copy of it in an annotation.
	OmitSource bool
}

// ListRuns lists Runs.
func (c *Client) ListRuns(ctx context.Context, namespace string, options ListRunsOptions) (RunList, error) {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/runs")
	set(r.query, "labelSelector", options.LabelSelector)
	set(r.query, "limit", options.Limit)
	set(r.query, "continue", options.ContinueToken)
	set(r.query, "omitSource", options.OmitSource)
	return fetch[RunList](ctx, c, r)
}

// WatchRunsOptions are sent where they are not zero.
type WatchRunsOptions struct {
	// Only objects with these labels, such as team=a,tier!=test.
	LabelSelector string
	// Watch from here. If absent, the watch starts with every object as ADDED.
	ResourceVersion string
	// End the watch after this long.
	TimeoutSeconds int
	// Leave out each object's spec.source, and kubectl's copy of it in an annotation.
	OmitSource bool
}

// WatchRuns watches Runs.
func (c *Client) WatchRuns(ctx context.Context, namespace string, options WatchRunsOptions) iter.Seq2[RunEvent, error] {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/runs")
	set(r.query, "watch", true)
	set(r.query, "labelSelector", options.LabelSelector)
	set(r.query, "resourceVersion", options.ResourceVersion)
	set(r.query, "timeoutSeconds", options.TimeoutSeconds)
	set(r.query, "omitSource", options.OmitSource)
	return stream[RunEvent](ctx, c, r)
}

// GetRun reads a Run.
func (c *Client) GetRun(ctx context.Context, namespace, name string) (Run, error) {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/runs/"+url.PathEscape(name))
	return fetch[Run](ctx, c, r)
}

// PatchRun changes a Run with a JSON merge patch.
func (c *Client) PatchRun(ctx context.Context, namespace, name string, body map[string]any) (Run, error) {
	r := newRequest("PATCH", "/v1/namespaces/"+url.PathEscape(namespace)+"/runs/"+url.PathEscape(name))
	r.setBody(body, 1441792)
	return fetch[Run](ctx, c, r)
}

// DeleteRun deletes a Run. It stays visible until its Pod has let go of it.
func (c *Client) DeleteRun(ctx context.Context, namespace, name string) error {
	r := newRequest("DELETE", "/v1/namespaces/"+url.PathEscape(namespace)+"/runs/"+url.PathEscape(name))
	_, err := fetch[struct{}](ctx, c, r)
	return err
}

// CreateFunction creates a Function.
func (c *Client) CreateFunction(ctx context.Context, namespace string, body Function) (Function, error) {
	r := newRequest("POST", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions")
	r.setBody(body, 1441792)
	return fetch[Function](ctx, c, r)
}

// ListFunctionsOptions are sent where they are not zero.
type ListFunctionsOptions struct {
	// Only objects with these labels, such as team=a,tier!=test.
	LabelSelector string
	// List at most this many. If more may follow, the reply has metadata.continue.
	Limit int
	// List the next page: the metadata.continue of the page before.
	ContinueToken string
	// Leave out each object's spec.source, and kubectl's copy of it in an annotation.
	OmitSource bool
}

// ListFunctions lists Functions.
func (c *Client) ListFunctions(ctx context.Context, namespace string, options ListFunctionsOptions) (FunctionList, error) {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions")
	set(r.query, "labelSelector", options.LabelSelector)
	set(r.query, "limit", options.Limit)
	set(r.query, "continue", options.ContinueToken)
	set(r.query, "omitSource", options.OmitSource)
	return fetch[FunctionList](ctx, c, r)
}

// WatchFunctionsOptions are sent where they are not zero.
type WatchFunctionsOptions struct {
	// Only objects with these labels, such as team=a,tier!=test.
	LabelSelector string
	// Watch from here. If absent, the watch starts with every object as ADDED.
	ResourceVersion string
	// End the watch after this long.
	TimeoutSeconds int
	// Leave out each object's spec.source, and kubectl's copy of it in an annotation.
	OmitSource bool
}

// WatchFunctions watches Functions.
func (c *Client) WatchFunctions(ctx context.Context, namespace string, options WatchFunctionsOptions) iter.Seq2[FunctionEvent, error] {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions")
	set(r.query, "watch", true)
	set(r.query, "labelSelector", options.LabelSelector)
	set(r.query, "resourceVersion", options.ResourceVersion)
	set(r.query, "timeoutSeconds", options.TimeoutSeconds)
	set(r.query, "omitSource", options.OmitSource)
	return stream[FunctionEvent](ctx, c, r)
}

// GetFunction reads a Function.
func (c *Client) GetFunction(ctx context.Context, namespace, name string) (Function, error) {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions/"+url.PathEscape(name))
	return fetch[Function](ctx, c, r)
}

// PatchFunction changes a Function with a JSON merge patch.
func (c *Client) PatchFunction(ctx context.Context, namespace, name string, body map[string]any) (Function, error) {
	r := newRequest("PATCH", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions/"+url.PathEscape(name))
	r.setBody(body, 1441792)
	return fetch[Function](ctx, c, r)
}

// DeleteFunction deletes a Function. Its Runs go after it.
func (c *Client) DeleteFunction(ctx context.Context, namespace, name string) error {
	r := newRequest("DELETE", "/v1/namespaces/"+url.PathEscape(namespace)+"/functions/"+url.PathEscape(name))
	_, err := fetch[struct{}](ctx, c, r)
	return err
}

// ListRevisionsOptions are sent where they are not zero.
type ListRevisionsOptions struct {
	// Only objects with these labels, such as team=a,tier!=test.
	LabelSelector string
	// List at most this many. If more may follow, the reply has metadata.continue.
	Limit int
	// List the next page: the metadata.continue of the page before.
	ContinueToken string
	// Leave out each object's spec.source, and kubectl's copy of it in an annotation.
	OmitSource bool
}

// ListRevisions lists Revisions.
func (c *Client) ListRevisions(ctx context.Context, namespace string, options ListRevisionsOptions) (RevisionList, error) {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/revisions")
	set(r.query, "labelSelector", options.LabelSelector)
	set(r.query, "limit", options.Limit)
	set(r.query, "continue", options.ContinueToken)
	set(r.query, "omitSource", options.OmitSource)
	return fetch[RevisionList](ctx, c, r)
}

// WatchRevisionsOptions are sent where they are not zero.
type WatchRevisionsOptions struct {
	// Only objects with these labels, such as team=a,tier!=test.
	LabelSelector string
	// Watch from here. If absent, the watch starts with every object as ADDED.
	ResourceVersion string
	// End the watch after this long.
	TimeoutSeconds int
	// Leave out each object's spec.source, and kubectl's copy of it in an annotation.
	OmitSource bool
}

// WatchRevisions watches Revisions.
func (c *Client) WatchRevisions(ctx context.Context, namespace string, options WatchRevisionsOptions) iter.Seq2[RevisionEvent, error] {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/revisions")
	set(r.query, "watch", true)
	set(r.query, "labelSelector", options.LabelSelector)
	set(r.query, "resourceVersion", options.ResourceVersion)
	set(r.query, "timeoutSeconds", options.TimeoutSeconds)
	set(r.query, "omitSource", options.OmitSource)
	return stream[RevisionEvent](ctx, c, r)
}

// GetRevision reads a Revision.
func (c *Client) GetRevision(ctx context.Context, namespace, name string) (Revision, error) {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/revisions/"+url.PathEscape(name))
	return fetch[Revision](ctx, c, r)
}

// ListRuntimesOptions are sent where they are not zero.
type ListRuntimesOptions struct {
	// Only objects with these labels, such as team=a,tier!=test.
	LabelSelector string
}

// ListRuntimes lists Runtimes.
func (c *Client) ListRuntimes(ctx context.Context, namespace string, options ListRuntimesOptions) (RuntimeList, error) {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/runtimes")
	set(r.query, "labelSelector", options.LabelSelector)
	return fetch[RuntimeList](ctx, c, r)
}

// GetRuntime reads a Runtime.
func (c *Client) GetRuntime(ctx context.Context, namespace, name string) (Runtime, error) {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/runtimes/"+url.PathEscape(name))
	return fetch[Runtime](ctx, c, r)
}

// CreateSchedule creates a Schedule.
func (c *Client) CreateSchedule(ctx context.Context, namespace string, body Schedule) (Schedule, error) {
	r := newRequest("POST", "/v1/namespaces/"+url.PathEscape(namespace)+"/schedules")
	r.setBody(body, 1441792)
	return fetch[Schedule](ctx, c, r)
}

// ListSchedulesOptions are sent where they are not zero.
type ListSchedulesOptions struct {
	// Only objects with these labels, such as team=a,tier!=test.
	LabelSelector string
	// List at most this many. If more may follow, the reply has metadata.continue.
	Limit int
	// List the next page: the metadata.continue of the page before.
	ContinueToken string
	// Leave out each object's spec.source, and kubectl's copy of it in an annotation.
	OmitSource bool
}

// ListSchedules lists Schedules.
func (c *Client) ListSchedules(ctx context.Context, namespace string, options ListSchedulesOptions) (ScheduleList, error) {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/schedules")
	set(r.query, "labelSelector", options.LabelSelector)
	set(r.query, "limit", options.Limit)
	set(r.query, "continue", options.ContinueToken)
	set(r.query, "omitSource", options.OmitSource)
	return fetch[ScheduleList](ctx, c, r)
}

// WatchSchedulesOptions are sent where they are not zero.
type WatchSchedulesOptions struct {
	// Only objects with these labels, such as team=a,tier!=test.
	LabelSelector string
	// Watch from here. If absent, the watch starts with every object as ADDED.
	ResourceVersion string
	// End the watch after this long.
	TimeoutSeconds int
	// Leave out each object's spec.source, and kubectl's copy of it in an annotation.
	OmitSource bool
}

// WatchSchedules watches Schedules.
func (c *Client) WatchSchedules(ctx context.Context, namespace string, options WatchSchedulesOptions) iter.Seq2[ScheduleEvent, error] {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/schedules")
	set(r.query, "watch", true)
	set(r.query, "labelSelector", options.LabelSelector)
	set(r.query, "resourceVersion", options.ResourceVersion)
	set(r.query, "timeoutSeconds", options.TimeoutSeconds)
	set(r.query, "omitSource", options.OmitSource)
	return stream[ScheduleEvent](ctx, c, r)
}

// GetSchedule reads a Schedule.
func (c *Client) GetSchedule(ctx context.Context, namespace, name string) (Schedule, error) {
	r := newRequest("GET", "/v1/namespaces/"+url.PathEscape(namespace)+"/schedules/"+url.PathEscape(name))
	return fetch[Schedule](ctx, c, r)
}

// PatchSchedule changes a Schedule with a JSON merge patch.
func (c *Client) PatchSchedule(ctx context.Context, namespace, name string, body map[string]any) (Schedule, error) {
	r := newRequest("PATCH", "/v1/namespaces/"+url.PathEscape(namespace)+"/schedules/"+url.PathEscape(name))
	r.setBody(body, 1441792)
	return fetch[Schedule](ctx, c, r)
}

// DeleteSchedule deletes a Schedule. Calls that it has spawned go on.
func (c *Client) DeleteSchedule(ctx context.Context, namespace, name string) error {
	r := newRequest("DELETE", "/v1/namespaces/"+url.PathEscape(namespace)+"/schedules/"+url.PathEscape(name))
	_, err := fetch[struct{}](ctx, c, r)
	return err
}
