# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
openapi: 3.1.0
info:
  title: warmrun
  version: v1
  description: Warm Python and Bash functions over HTTPS, on a laptop or on Kubernetes.
servers:
- url: /
  description: The gateway that serves this document.
security:
- bearer: []
paths:
  /v1/namespaces/{namespace}/functions/{name}:invoke:
    post:
      operationId: invokeFunction
      tags:
      - invoke
      summary: Calls a Function's least busy Run
      description: Calls a Function's least busy Run. Needs `create` on `functions/invoke`.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      - $ref: '#/components/parameters/invocationId'
      - $ref: '#/components/parameters/timeout'
      - $ref: '#/components/parameters/priority'
      - $ref: '#/components/parameters/traceparent'
      - $ref: '#/components/parameters/tool'
      - $ref: '#/components/parameters/collect'
      - $ref: '#/components/parameters/streamInput'
      - $ref: '#/components/parameters/depth'
      - $ref: '#/components/parameters/timeLeft'
      requestBody:
        description: At most 1048576 bytes.
        required: false
        content:
          application/json:
            schema: {}
      responses:
        '200':
          description: Success.
          headers:
            X-Kruntime-Invocation-ID:
              description: The ID of the call.
              required: true
              schema:
                type: string
                maxLength: 128
                pattern: ^[!-~]+$
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InvokeResult'
            application/x-ndjson:
              schema:
                enum: []
              x-itemSchema:
                $ref: '#/components/schemas/StreamEvent'
            text/event-stream:
              schema:
                enum: []
              x-itemSchema:
                $ref: '#/components/schemas/StreamEvent'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed. InputInterrupted:
            A streamed input broke off after the handler had begun to read it.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
                    - InputInterrupted
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route. UnknownTool: The handler has no tool
            of that name.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
                    - UnknownTool
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '413':
          description: 'RequestTooLarge: The body is over its limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTooLarge
        '415':
          description: 'UnsupportedMediaType: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - UnsupportedMediaType
        '422':
          description: 'InvalidInput: The input does not match the tool''s parameters.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidInput
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue. QueueFull: The
            Run''s queue is full.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
                    - QueueFull
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself. HandlerError: The handler raised, or exited
            with a code other than 0. InvalidOutput: The output is too large, or has no JSON form.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
                    - HandlerError
                    - InvalidOutput
        '501':
          description: 'Unsupported: The call needs a feature that the Run''s Pod lacks.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unsupported
        '502':
          description: 'WorkerCrashed: The worker died during the call. ConnectionLost: A connection broke
            after the call was sent. Cancelled: The Run ended during the call.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - WorkerCrashed
                    - ConnectionLost
                    - Cancelled
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. NotReady:
            The Run is starting, draining or over. OwnerUnreachable: The Pod that holds the Run cannot
            be reached. QueueTimeout: No worker came free in time. StartupFailed: No worker could load
            the handler.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - NotReady
                    - OwnerUnreachable
                    - QueueTimeout
                    - StartupFailed
        '504':
          description: 'ExecutionTimeout: The call ran out of time.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - ExecutionTimeout
  /v1/namespaces/{namespace}/runtimes/{runtime}/functions/{uid}:invoke:
    post:
      operationId: invokeRun
      tags:
      - invoke
      summary: Calls one Run, and never another
      description: Calls one Run, and never another. Needs `get` on that Run.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/runtime'
      - $ref: '#/components/parameters/uid'
      - $ref: '#/components/parameters/invocationId'
      - $ref: '#/components/parameters/timeout'
      - $ref: '#/components/parameters/priority'
      - $ref: '#/components/parameters/traceparent'
      - $ref: '#/components/parameters/tool'
      - $ref: '#/components/parameters/collect'
      - $ref: '#/components/parameters/streamInput'
      - $ref: '#/components/parameters/depth'
      - $ref: '#/components/parameters/timeLeft'
      requestBody:
        description: At most 1048576 bytes.
        required: false
        content:
          application/json:
            schema: {}
      responses:
        '200':
          description: Success.
          headers:
            X-Kruntime-Invocation-ID:
              description: The ID of the call.
              required: true
              schema:
                type: string
                maxLength: 128
                pattern: ^[!-~]+$
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InvokeResult'
            application/x-ndjson:
              schema:
                enum: []
              x-itemSchema:
                $ref: '#/components/schemas/StreamEvent'
            text/event-stream:
              schema:
                enum: []
              x-itemSchema:
                $ref: '#/components/schemas/StreamEvent'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed. InputInterrupted:
            A streamed input broke off after the handler had begun to read it.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
                    - InputInterrupted
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route. UnknownTool: The handler has no tool
            of that name.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
                    - UnknownTool
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '413':
          description: 'RequestTooLarge: The body is over its limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTooLarge
        '415':
          description: 'UnsupportedMediaType: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - UnsupportedMediaType
        '422':
          description: 'InvalidInput: The input does not match the tool''s parameters.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidInput
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue. QueueFull: The
            Run''s queue is full.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
                    - QueueFull
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself. HandlerError: The handler raised, or exited
            with a code other than 0. InvalidOutput: The output is too large, or has no JSON form.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
                    - HandlerError
                    - InvalidOutput
        '501':
          description: 'Unsupported: The call needs a feature that the Run''s Pod lacks.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unsupported
        '502':
          description: 'WorkerCrashed: The worker died during the call. ConnectionLost: A connection broke
            after the call was sent. Cancelled: The Run ended during the call.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - WorkerCrashed
                    - ConnectionLost
                    - Cancelled
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. NotReady:
            The Run is starting, draining or over. OwnerUnreachable: The Pod that holds the Run cannot
            be reached. QueueTimeout: No worker came free in time. StartupFailed: No worker could load
            the handler.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - NotReady
                    - OwnerUnreachable
                    - QueueTimeout
                    - StartupFailed
        '504':
          description: 'ExecutionTimeout: The call ran out of time.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - ExecutionTimeout
  /v1/namespaces/{namespace}/runtimes/{runtime}/runs/{uid}:invoke:
    post:
      operationId: invokeRunAlias1
      tags:
      - invoke
      summary: Calls one Run, and never another
      description: Calls one Run, and never another. Needs `get` on that Run.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/runtime'
      - $ref: '#/components/parameters/uid'
      - $ref: '#/components/parameters/invocationId'
      - $ref: '#/components/parameters/timeout'
      - $ref: '#/components/parameters/priority'
      - $ref: '#/components/parameters/traceparent'
      - $ref: '#/components/parameters/tool'
      - $ref: '#/components/parameters/collect'
      - $ref: '#/components/parameters/streamInput'
      - $ref: '#/components/parameters/depth'
      - $ref: '#/components/parameters/timeLeft'
      requestBody:
        description: At most 1048576 bytes.
        required: false
        content:
          application/json:
            schema: {}
      responses:
        '200':
          description: Success.
          headers:
            X-Kruntime-Invocation-ID:
              description: The ID of the call.
              required: true
              schema:
                type: string
                maxLength: 128
                pattern: ^[!-~]+$
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InvokeResult'
            application/x-ndjson:
              schema:
                enum: []
              x-itemSchema:
                $ref: '#/components/schemas/StreamEvent'
            text/event-stream:
              schema:
                enum: []
              x-itemSchema:
                $ref: '#/components/schemas/StreamEvent'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed. InputInterrupted:
            A streamed input broke off after the handler had begun to read it.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
                    - InputInterrupted
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route. UnknownTool: The handler has no tool
            of that name.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
                    - UnknownTool
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '413':
          description: 'RequestTooLarge: The body is over its limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTooLarge
        '415':
          description: 'UnsupportedMediaType: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - UnsupportedMediaType
        '422':
          description: 'InvalidInput: The input does not match the tool''s parameters.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidInput
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue. QueueFull: The
            Run''s queue is full.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
                    - QueueFull
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself. HandlerError: The handler raised, or exited
            with a code other than 0. InvalidOutput: The output is too large, or has no JSON form.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
                    - HandlerError
                    - InvalidOutput
        '501':
          description: 'Unsupported: The call needs a feature that the Run''s Pod lacks.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unsupported
        '502':
          description: 'WorkerCrashed: The worker died during the call. ConnectionLost: A connection broke
            after the call was sent. Cancelled: The Run ended during the call.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - WorkerCrashed
                    - ConnectionLost
                    - Cancelled
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. NotReady:
            The Run is starting, draining or over. OwnerUnreachable: The Pod that holds the Run cannot
            be reached. QueueTimeout: No worker came free in time. StartupFailed: No worker could load
            the handler.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - NotReady
                    - OwnerUnreachable
                    - QueueTimeout
                    - StartupFailed
        '504':
          description: 'ExecutionTimeout: The call ran out of time.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - ExecutionTimeout
  /v1/namespaces/{namespace}/functions/{name}:spawn:
    post:
      operationId: spawnFunction
      tags:
      - calls
      summary: Queues a call, and answers once it is on disk
      description: Queues a call, and answers once it is on disk. Needs `create` on `functions/invoke`.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      - $ref: '#/components/parameters/invocationId'
      - $ref: '#/components/parameters/timeout'
      - $ref: '#/components/parameters/priority'
      - $ref: '#/components/parameters/traceparent'
      - $ref: '#/components/parameters/tool'
      - $ref: '#/components/parameters/idempotencyKey'
      - $ref: '#/components/parameters/startTime'
      - $ref: '#/components/parameters/depth'
      requestBody:
        description: At most 1048576 bytes.
        required: false
        content:
          application/json:
            schema: {}
      responses:
        '202':
          description: Success.
          headers:
            X-Kruntime-Invocation-ID:
              description: The ID of the call.
              required: true
              schema:
                type: string
                maxLength: 128
                pattern: ^[!-~]+$
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CallRecord'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '413':
          description: 'RequestTooLarge: The body is over its limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTooLarge
        '415':
          description: 'UnsupportedMediaType: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - UnsupportedMediaType
        '422':
          description: 'IdempotencyKeyReused: The `Idempotency-Key` names a call with another input.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - IdempotencyKeyReused
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue. QueueFull: The
            Run''s queue is full.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
                    - QueueFull
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '501':
          description: 'Unsupported: The call needs a feature that the Run''s Pod lacks.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unsupported
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. NotReady:
            The Run is starting, draining or over. DatabaseUnavailable: The database of call records cannot
            be used. Nothing was written. StoreUnavailable: Objects cannot be read or written. A write
            may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - NotReady
                    - DatabaseUnavailable
                    - StoreUnavailable
        '507':
          description: 'DatabaseFull: The disk of that database is full. Nothing was written.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - DatabaseFull
  /v1/namespaces/{namespace}/functions/{name}/calls:
    get:
      operationId: listCalls
      tags:
      - calls
      summary: Lists the caller's own call records, or everyone's with `get` on `functions/calls`
      description: Lists the caller's own call records, or everyone's with `get` on `functions/calls`.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      - $ref: '#/components/parameters/phase'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/continueToken'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CallRecordList'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '501':
          description: 'Unsupported: The call needs a feature that the Run''s Pod lacks.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unsupported
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. NotReady:
            The Run is starting, draining or over. DatabaseUnavailable: The database of call records cannot
            be used. Nothing was written.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - NotReady
                    - DatabaseUnavailable
  /v1/namespaces/{namespace}/functions/{name}/calls/{callId}:
    get:
      operationId: getCall
      tags:
      - calls
      summary: Reads a call's record
      description: Reads a call's record. Another's needs `get` on `functions/calls`.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      - $ref: '#/components/parameters/callId'
      - $ref: '#/components/parameters/wait'
      - $ref: '#/components/parameters/withInput'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CallRecord'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '501':
          description: 'Unsupported: The call needs a feature that the Run''s Pod lacks.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unsupported
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. NotReady:
            The Run is starting, draining or over. DatabaseUnavailable: The database of call records cannot
            be used. Nothing was written.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - NotReady
                    - DatabaseUnavailable
  /v1/namespaces/{namespace}/functions/{name}/calls/{callId}:cancel:
    post:
      operationId: cancelCall
      tags:
      - calls
      summary: Cancels a call, unless it has ended
      description: Cancels a call, unless it has ended. Another's needs `update` on `functions/calls`.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      - $ref: '#/components/parameters/callId'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CallRecord'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '501':
          description: 'Unsupported: The call needs a feature that the Run''s Pod lacks.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unsupported
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. NotReady:
            The Run is starting, draining or over. DatabaseUnavailable: The database of call records cannot
            be used. Nothing was written. StoreUnavailable: Objects cannot be read or written. A write
            may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - NotReady
                    - DatabaseUnavailable
                    - StoreUnavailable
        '507':
          description: 'DatabaseFull: The disk of that database is full. Nothing was written.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - DatabaseFull
  /v1/namespaces/{namespace}/functions/{name}/calls/{callId}:replay:
    post:
      operationId: replayCall
      tags:
      - calls
      summary: Spawns a new call with the input of one that has ended
      description: Spawns a new call with the input of one that has ended. Needs the rights to read that
        one and to call the Function.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      - $ref: '#/components/parameters/callId'
      - $ref: '#/components/parameters/idempotencyKey'
      responses:
        '202':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CallRecord'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '409':
          description: 'NotReplayable: The call has not ended, or its input was not kept.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotReplayable
        '422':
          description: 'IdempotencyKeyReused: The `Idempotency-Key` names a call with another input.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - IdempotencyKeyReused
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue. QueueFull: The
            Run''s queue is full.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
                    - QueueFull
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '501':
          description: 'Unsupported: The call needs a feature that the Run''s Pod lacks.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unsupported
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. NotReady:
            The Run is starting, draining or over. DatabaseUnavailable: The database of call records cannot
            be used. Nothing was written. StoreUnavailable: Objects cannot be read or written. A write
            may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - NotReady
                    - DatabaseUnavailable
                    - StoreUnavailable
        '507':
          description: 'DatabaseFull: The disk of that database is full. Nothing was written.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - DatabaseFull
  /v1/namespaces/{namespace}/functions/{name}/tools:
    get:
      operationId: listFunctionTools
      tags:
      - tools
      summary: Lists a Function's tools, and wakes no worker
      description: Lists a Function's tools, and wakes no worker. Needs the right to call the Function.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ToolList'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. NotReady:
            The Run is starting, draining or over.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - NotReady
  /v1/namespaces/{namespace}/tools:
    get:
      operationId: listTools
      tags:
      - tools
      summary: Lists the tools of every Function that the caller may call, as `FUNCTION_TOOL`
      description: Lists the tools of every Function that the caller may call, as `FUNCTION_TOOL`.
      parameters:
      - $ref: '#/components/parameters/namespace'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ToolList'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. NotReady:
            The Run is starting, draining or over.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - NotReady
  /v1/namespaces/{namespace}/functions/{name}/history:
    get:
      operationId: readHistory
      tags:
      - releases
      summary: Lists a Function's kept revisions, what each changed, and which serve
      description: Lists a Function's kept revisions, what each changed, and which serve. Needs `list`
        on Revisions.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/History'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
  /v1/namespaces/{namespace}/functions/{name}:rollback:
    post:
      operationId: rollBackFunction
      tags:
      - releases
      summary: Restores the fields and the `pool` of a kept revision, and ends any canary
      description: Restores the fields and the `pool` of a kept revision, and ends any canary. It does
        not wait for the rollout.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      - $ref: '#/components/parameters/toRevision'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Function'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '409':
          description: 'Conflict: The object has changed since it was read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Conflict
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
  /v1/namespaces/{namespace}/functions/{name}:promote:
    post:
      operationId: promoteFunction
      tags:
      - releases
      summary: Gives every call to a Function's canary, unless that was withdrawn
      description: Gives every call to a Function's canary, unless that was withdrawn. With no canary
        it changes nothing. It does not wait for the rollout.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Function'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '409':
          description: 'Conflict: The object has changed since it was read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Conflict
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
  /v1/namespaces/{namespace}/runs/{name}/logs:
    get:
      operationId: readRunLogs
      tags:
      - observe
      summary: Reads what a Run printed
      description: Reads what a Run printed. Needs `get` on that Run.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      - $ref: '#/components/parameters/follow'
      - $ref: '#/components/parameters/invocationFilter'
      - $ref: '#/components/parameters/tail'
      responses:
        '200':
          description: Success.
          content:
            application/x-ndjson:
              schema:
                type: string
              x-itemSchema:
                $ref: '#/components/schemas/LogLine'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. OwnerUnreachable:
            The Pod that holds the Run cannot be reached. StoreUnavailable: Objects cannot be read or
            written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - OwnerUnreachable
                    - StoreUnavailable
  /v1/namespaces/{namespace}/functions/{name}/logs:
    get:
      operationId: readFunctionLogs
      tags:
      - observe
      summary: Reads what a Function's Runs printed
      description: Reads what a Function's Runs printed. Needs `get` on those Runs.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      - $ref: '#/components/parameters/follow'
      - $ref: '#/components/parameters/invocationFilter'
      - $ref: '#/components/parameters/tail'
      responses:
        '200':
          description: Success.
          content:
            application/x-ndjson:
              schema:
                type: string
              x-itemSchema:
                $ref: '#/components/schemas/LogLine'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. OwnerUnreachable:
            The Pod that holds the Run cannot be reached. StoreUnavailable: Objects cannot be read or
            written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - OwnerUnreachable
                    - StoreUnavailable
  /v1/namespaces/{namespace}/secrets/{name}:
    put:
      operationId: putSecret
      tags:
      - values
      summary: Stores a Secret that Runs may read
      description: Stores a Secret that Runs may read. No route reads it back.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      requestBody:
        description: At most 1048576 bytes.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Values'
            example:
              runtimes:
              - python
              values:
                GREETING: hello
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredValues'
          links:
            DeleteSecret:
              operationId: deleteSecret
              parameters:
                namespace: $request.path.namespace
                name: $request.path.name
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '409':
          description: 'Conflict: The object has changed since it was read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Conflict
        '413':
          description: 'RequestTooLarge: The body is over its limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTooLarge
        '415':
          description: 'UnsupportedMediaType: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - UnsupportedMediaType
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
    delete:
      operationId: deleteSecret
      tags:
      - values
      summary: Deletes a Secret
      description: Deletes a Secret.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      responses:
        '204':
          description: Success.
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
  /v1/namespaces/{namespace}/configmaps/{name}:
    put:
      operationId: putConfigMap
      tags:
      - values
      summary: Stores a ConfigMap that Runs may read
      description: Stores a ConfigMap that Runs may read.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      requestBody:
        description: At most 1048576 bytes.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Values'
            example:
              runtimes:
              - python
              values:
                GREETING: hello
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredValues'
          links:
            DeleteConfigMap:
              operationId: deleteConfigMap
              parameters:
                namespace: $request.path.namespace
                name: $request.path.name
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '409':
          description: 'Conflict: The object has changed since it was read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Conflict
        '413':
          description: 'RequestTooLarge: The body is over its limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTooLarge
        '415':
          description: 'UnsupportedMediaType: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - UnsupportedMediaType
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
    delete:
      operationId: deleteConfigMap
      tags:
      - values
      summary: Deletes a ConfigMap
      description: Deletes a ConfigMap.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      responses:
        '204':
          description: Success.
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
  /api/runtime/metrics:
    get:
      operationId: readRuntimeMetrics
      tags:
      - observe
      summary: Reads the metrics of every pool in a namespace
      description: Reads the metrics of every pool in a namespace. Needs `list` on Runs there.
      parameters:
      - $ref: '#/components/parameters/metricsNamespace'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RuntimeMetrics'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
  /metrics:
    get:
      operationId: readPrometheusMetrics
      tags:
      - observe
      summary: Reads this gateway's metrics, in Prometheus' text form
      description: Reads this gateway's metrics, in Prometheus' text form. Needs `list` on Runs in all
        namespaces.
      parameters: []
      responses:
        '200':
          description: Success.
          content:
            text/plain:
              schema:
                type: string
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
  /healthz:
    get:
      operationId: checkHealth
      tags:
      - probes
      summary: Answers while the gateway is alive
      description: Answers while the gateway is alive.
      parameters: []
      security: []
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
  /readyz:
    get:
      operationId: checkReadiness
      tags:
      - probes
      summary: Answers 200 once the gateway knows its routes, until it starts to stop
      description: Answers 200 once the gateway knows its routes, until it starts to stop.
      parameters: []
      security: []
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          description: 'NotReady: The Run is starting, draining or over.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotReady
  /openapi.json:
    get:
      operationId: readOpenApi
      tags:
      - probes
      summary: This contract, as OpenAPI
      description: This contract, as OpenAPI.
      parameters: []
      security: []
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
  /v1/namespaces/{namespace}/krm:evaluate:
    post:
      operationId: evaluate
      tags:
      - krm
      summary: Runs a KRM function on a ResourceList
      description: Runs a KRM function on a ResourceList. Needs `create` on `functions/evaluate`.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/timeout'
      requestBody:
        description: At most 13631488 bytes.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EvaluationRequest'
            example:
              image: set-namespace:v0.4
              resourceList: 'apiVersion: config.kubernetes.io/v1

                kind: ResourceList

                items: [{apiVersion: v1, kind: Service, metadata: {name: web}}]

                functionConfig: {apiVersion: v1, kind: ConfigMap, data: {namespace: prod}}

                '
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EvaluationResult'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this. ExecutableRefused: An older evaluator does
            not know the executable.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
                    - ExecutableRefused
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '413':
          description: 'RequestTooLarge: The body is over its limit. ResourceListTooLarge: The ResourceList
            is over its limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTooLarge
                    - ResourceListTooLarge
        '415':
          description: 'UnsupportedMediaType: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - UnsupportedMediaType
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue. QueueFull: The
            Run''s queue is full.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
                    - QueueFull
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself. FunctionFailed: The KRM function exited with
            a code other than 0, or wrote no ResourceList. InvalidOutput: The output is too large, or
            has no JSON form.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
                    - FunctionFailed
                    - InvalidOutput
        '502':
          description: 'ImagePullFailed: The KRM function''s image cannot be read from its registry. ConnectionLost:
            A connection broke after the call was sent.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - ImagePullFailed
                    - ConnectionLost
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. QueueTimeout:
            No worker came free in time. StartupFailed: No worker could load the handler. EvaluatorUnreachable:
            The evaluator or the function''s Pod cannot be reached. LaunchFailed: The KRM function''s
            Pod or executable could not start.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - QueueTimeout
                    - StartupFailed
                    - EvaluatorUnreachable
                    - LaunchFailed
        '504':
          description: 'ExecutionTimeout: The call ran out of time.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - ExecutionTimeout
  /v1/namespaces/{namespace}/runs:
    post:
      operationId: createRun
      tags:
      - objects
      summary: Creates a Run
      description: Creates a Run.
      parameters:
      - $ref: '#/components/parameters/namespace'
      requestBody:
        description: At most 1441792 bytes.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RunInput'
            example:
              apiVersion: kruntimes.io/v1alpha1
              kind: Run
              metadata:
                name: hello
              spec:
                runtime: python
                mode:
                  function:
                    handler: hello.handler
                source:
                  inlinePath: hello.py
                  inline: "def handler(event):\n    return event\n"
      responses:
        '201':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
          links:
            ReadRunLogs:
              operationId: readRunLogs
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            GetRun:
              operationId: getRun
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            PatchRun:
              operationId: patchRun
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            DeleteRun:
              operationId: deleteRun
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '409':
          description: 'AlreadyExists: The name is taken.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AlreadyExists
        '413':
          description: 'RequestTooLarge: The body is over its limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTooLarge
        '415':
          description: 'UnsupportedMediaType: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - UnsupportedMediaType
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
    get:
      operationId: listRuns
      tags:
      - objects
      summary: Lists or watches Runs
      description: Lists or watches Runs.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/labelSelector'
      - $ref: '#/components/parameters/watch'
      - $ref: '#/components/parameters/resourceVersion'
      - $ref: '#/components/parameters/timeoutSeconds'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/continueToken'
      - $ref: '#/components/parameters/omitSource'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RunList'
            application/x-ndjson:
              schema:
                enum: []
              x-itemSchema:
                $ref: '#/components/schemas/RunEvent'
          links:
            ReadRunLogs:
              operationId: readRunLogs
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            GetRun:
              operationId: getRun
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            PatchRun:
              operationId: patchRun
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            DeleteRun:
              operationId: deleteRun
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '410':
          description: 'WatchExpired: The watch began too far back. List again.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - WatchExpired
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
  /v1/namespaces/{namespace}/runs/{name}:
    get:
      operationId: getRun
      tags:
      - objects
      summary: Reads a Run
      description: Reads a Run.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
    patch:
      operationId: patchRun
      tags:
      - objects
      summary: Changes a Run with a JSON merge patch
      description: Changes a Run with a JSON merge patch.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      requestBody:
        description: At most 1441792 bytes.
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: true
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '409':
          description: 'Conflict: The object has changed since it was read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Conflict
        '413':
          description: 'RequestTooLarge: The body is over its limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTooLarge
        '415':
          description: 'UnsupportedMediaType: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - UnsupportedMediaType
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
    delete:
      operationId: deleteRun
      tags:
      - objects
      summary: Deletes a Run
      description: Deletes a Run. It stays visible until its Pod has let go of it.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      responses:
        '204':
          description: Success.
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
  /v1/namespaces/{namespace}/functions:
    post:
      operationId: createFunction
      tags:
      - objects
      summary: Creates a Function
      description: Creates a Function.
      parameters:
      - $ref: '#/components/parameters/namespace'
      requestBody:
        description: At most 1441792 bytes.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FunctionInput'
            example:
              apiVersion: kruntimes.io/v1alpha1
              kind: Function
              metadata:
                name: default
              spec:
                runtime: python
                handler: hello.handler
                source:
                  inlinePath: hello.py
                  inline: "def handler(event):\n    return event\n"
      responses:
        '201':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Function'
          links:
            InvokeFunction:
              operationId: invokeFunction
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            SpawnFunction:
              operationId: spawnFunction
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            ListCalls:
              operationId: listCalls
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            GetCall:
              operationId: getCall
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            CancelCall:
              operationId: cancelCall
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            ReplayCall:
              operationId: replayCall
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            ListFunctionTools:
              operationId: listFunctionTools
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            ReadHistory:
              operationId: readHistory
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            RollBackFunction:
              operationId: rollBackFunction
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            PromoteFunction:
              operationId: promoteFunction
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            ReadFunctionLogs:
              operationId: readFunctionLogs
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            GetFunction:
              operationId: getFunction
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            PatchFunction:
              operationId: patchFunction
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            DeleteFunction:
              operationId: deleteFunction
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '409':
          description: 'AlreadyExists: The name is taken.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AlreadyExists
        '413':
          description: 'RequestTooLarge: The body is over its limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTooLarge
        '415':
          description: 'UnsupportedMediaType: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - UnsupportedMediaType
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
    get:
      operationId: listFunctions
      tags:
      - objects
      summary: Lists or watches Functions
      description: Lists or watches Functions.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/labelSelector'
      - $ref: '#/components/parameters/watch'
      - $ref: '#/components/parameters/resourceVersion'
      - $ref: '#/components/parameters/timeoutSeconds'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/continueToken'
      - $ref: '#/components/parameters/omitSource'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FunctionList'
            application/x-ndjson:
              schema:
                enum: []
              x-itemSchema:
                $ref: '#/components/schemas/FunctionEvent'
          links:
            InvokeFunction:
              operationId: invokeFunction
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            SpawnFunction:
              operationId: spawnFunction
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            ListCalls:
              operationId: listCalls
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            GetCall:
              operationId: getCall
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            CancelCall:
              operationId: cancelCall
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            ReplayCall:
              operationId: replayCall
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            ListFunctionTools:
              operationId: listFunctionTools
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            ReadHistory:
              operationId: readHistory
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            RollBackFunction:
              operationId: rollBackFunction
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            PromoteFunction:
              operationId: promoteFunction
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            ReadFunctionLogs:
              operationId: readFunctionLogs
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            GetFunction:
              operationId: getFunction
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            PatchFunction:
              operationId: patchFunction
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            DeleteFunction:
              operationId: deleteFunction
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '410':
          description: 'WatchExpired: The watch began too far back. List again.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - WatchExpired
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
  /v1/namespaces/{namespace}/functions/{name}:
    get:
      operationId: getFunction
      tags:
      - objects
      summary: Reads a Function
      description: Reads a Function.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Function'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
    patch:
      operationId: patchFunction
      tags:
      - objects
      summary: Changes a Function with a JSON merge patch
      description: Changes a Function with a JSON merge patch.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      requestBody:
        description: At most 1441792 bytes.
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: true
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Function'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '409':
          description: 'Conflict: The object has changed since it was read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Conflict
        '413':
          description: 'RequestTooLarge: The body is over its limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTooLarge
        '415':
          description: 'UnsupportedMediaType: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - UnsupportedMediaType
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
    delete:
      operationId: deleteFunction
      tags:
      - objects
      summary: Deletes a Function
      description: Deletes a Function. Its Runs go after it.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      responses:
        '204':
          description: Success.
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
  /v1/namespaces/{namespace}/revisions:
    get:
      operationId: listRevisions
      tags:
      - objects
      summary: Lists or watches Revisions
      description: Lists or watches Revisions.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/labelSelector'
      - $ref: '#/components/parameters/watch'
      - $ref: '#/components/parameters/resourceVersion'
      - $ref: '#/components/parameters/timeoutSeconds'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/continueToken'
      - $ref: '#/components/parameters/omitSource'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RevisionList'
            application/x-ndjson:
              schema:
                enum: []
              x-itemSchema:
                $ref: '#/components/schemas/RevisionEvent'
          links:
            GetRevision:
              operationId: getRevision
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '410':
          description: 'WatchExpired: The watch began too far back. List again.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - WatchExpired
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
  /v1/namespaces/{namespace}/revisions/{name}:
    get:
      operationId: getRevision
      tags:
      - objects
      summary: Reads a Revision
      description: Reads a Revision.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Revision'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
  /v1/namespaces/{namespace}/runtimes:
    get:
      operationId: listRuntimes
      tags:
      - objects
      summary: Lists Runtimes
      description: Lists Runtimes.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/labelSelector'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RuntimeList'
          links:
            GetRuntime:
              operationId: getRuntime
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
  /v1/namespaces/{namespace}/runtimes/{name}:
    get:
      operationId: getRuntime
      tags:
      - objects
      summary: Reads a Runtime
      description: Reads a Runtime.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Runtime'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
  /v1/namespaces/{namespace}/schedules:
    post:
      operationId: createSchedule
      tags:
      - objects
      summary: Creates a Schedule
      description: Creates a Schedule.
      parameters:
      - $ref: '#/components/parameters/namespace'
      requestBody:
        description: At most 1441792 bytes.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ScheduleInput'
            example:
              apiVersion: kruntimes.io/v1alpha1
              kind: Schedule
              metadata:
                name: hello
              spec:
                function: hello
                cron: 30 2 * * *
                timeZone: Europe/Paris
      responses:
        '201':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Schedule'
          links:
            GetSchedule:
              operationId: getSchedule
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            PatchSchedule:
              operationId: patchSchedule
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
            DeleteSchedule:
              operationId: deleteSchedule
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/metadata/name
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '409':
          description: 'AlreadyExists: The name is taken.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AlreadyExists
        '413':
          description: 'RequestTooLarge: The body is over its limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTooLarge
        '415':
          description: 'UnsupportedMediaType: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - UnsupportedMediaType
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '501':
          description: 'Unsupported: The call needs a feature that the Run''s Pod lacks.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unsupported
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
    get:
      operationId: listSchedules
      tags:
      - objects
      summary: Lists or watches Schedules
      description: Lists or watches Schedules.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/labelSelector'
      - $ref: '#/components/parameters/watch'
      - $ref: '#/components/parameters/resourceVersion'
      - $ref: '#/components/parameters/timeoutSeconds'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/continueToken'
      - $ref: '#/components/parameters/omitSource'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleList'
            application/x-ndjson:
              schema:
                enum: []
              x-itemSchema:
                $ref: '#/components/schemas/ScheduleEvent'
          links:
            GetSchedule:
              operationId: getSchedule
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            PatchSchedule:
              operationId: patchSchedule
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
            DeleteSchedule:
              operationId: deleteSchedule
              parameters:
                namespace: $request.path.namespace
                name: $response.body#/items/0/metadata/name
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '410':
          description: 'WatchExpired: The watch began too far back. List again.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - WatchExpired
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
  /v1/namespaces/{namespace}/schedules/{name}:
    get:
      operationId: getSchedule
      tags:
      - objects
      summary: Reads a Schedule
      description: Reads a Schedule.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Schedule'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
    patch:
      operationId: patchSchedule
      tags:
      - objects
      summary: Changes a Schedule with a JSON merge patch
      description: Changes a Schedule with a JSON merge patch.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      requestBody:
        description: At most 1441792 bytes.
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: true
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Schedule'
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '409':
          description: 'Conflict: The object has changed since it was read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Conflict
        '413':
          description: 'RequestTooLarge: The body is over its limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTooLarge
        '415':
          description: 'UnsupportedMediaType: The body is not JSON.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - UnsupportedMediaType
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
    delete:
      operationId: deleteSchedule
      tags:
      - objects
      summary: Deletes a Schedule
      description: Deletes a Schedule. Calls that it has spawned go on.
      parameters:
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
      responses:
        '204':
          description: Success.
        '400':
          description: 'InvalidRequest: The body, a header or a parameter is malformed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - InvalidRequest
        '401':
          description: 'Unauthenticated: The bearer token is missing, wrong or expired.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Unauthenticated
        '403':
          description: 'Forbidden: The caller may not do this.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Forbidden
        '404':
          description: 'NotFound: There is no such object or route.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - NotFound
        '405':
          description: 'MethodNotAllowed: The route does not take this method.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - MethodNotAllowed
        '408':
          description: 'RequestTimeout: The request arrived too slowly.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - RequestTimeout
        '429':
          description: 'Busy: The Run or the server is at its limit, and has no queue.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Busy
        '431':
          description: 'HeadersTooLarge: The request line and headers are over their limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - HeadersTooLarge
        '500':
          description: 'Internal: A fault in warmrun itself.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - Internal
        '503':
          description: 'AuthorizationUnavailable: The caller''s rights could not be checked. StoreUnavailable:
            Objects cannot be read or written. A write may have been applied.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
                properties:
                  code:
                    enum:
                    - AuthorizationUnavailable
                    - StoreUnavailable
components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
  parameters:
    namespace:
      name: namespace
      in: path
      description: The namespace.
      required: true
      schema:
        type: string
        maxLength: 63
        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
      example: default
    name:
      name: name
      in: path
      description: The object's name.
      required: true
      schema:
        type: string
        maxLength: 253
        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
      example: hello
    invocationId:
      name: X-Kruntime-Invocation-ID
      in: header
      description: Names the call in replies and logs. Made if absent, and always echoed.
      required: false
      schema:
        type: string
        maxLength: 128
        pattern: ^[!-~]+$
      example: order-1234
    timeout:
      name: X-Kruntime-Timeout
      in: header
      description: Seconds that the call may run, in place of the pool's `executionTimeout`.
      required: false
      schema:
        type: number
        minimum: 0.001
        maximum: 86400
    priority:
      name: X-Kruntime-Priority
      in: header
      description: Higher leaves the queue sooner. 0 if absent.
      required: false
      schema:
        type: integer
        format: int32
        minimum: -2147483648
        maximum: 2147483647
    traceparent:
      name: traceparent
      in: header
      description: A W3C trace context for the handler. A malformed one is ignored.
      required: false
      schema:
        type: string
    tool:
      name: tool
      in: query
      description: The tool to call. It may be absent if there is only one.
      required: false
      schema:
        type: string
        maxLength: 128
        pattern: ^[A-Za-z0-9_-]{1,128}$
      example: refund
    collect:
      name: collect
      in: query
      description: Answer with a generator's items as one list in `output`, in place of a stream.
      required: false
      schema:
        type: boolean
    streamInput:
      name: streamInput
      in: query
      description: 'Hand the body to the handler as it arrives: `items` for one JSON value on each line,
        or `bytes`.'
      required: false
      schema:
        type: string
        pattern: ^(items|bytes)$
    depth:
      name: X-Kruntime-Depth
      in: header
      description: How many functions' calls led to this one. `context.invoke` sets it.
      required: false
      schema:
        type: integer
        format: int32
        minimum: 0
        maximum: 16
    timeLeft:
      name: X-Kruntime-Time-Left
      in: header
      description: Seconds until the caller's own deadline. They can shorten the timeout, and never extend
        it.
      required: false
      schema:
        type: number
        minimum: 0.001
    runtime:
      name: runtime
      in: path
      description: The Run's Runtime.
      required: true
      schema:
        type: string
        maxLength: 63
        pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
      example: python
    uid:
      name: uid
      in: path
      description: The Run's UID.
      required: true
      schema:
        type: string
        maxLength: 253
        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
      example: hello
    idempotencyKey:
      name: Idempotency-Key
      in: header
      description: Names the call. The same key and input give the same call, while its record is kept.
      required: false
      schema:
        type: string
        maxLength: 255
        pattern: ^[!-~]([ -~]*[!-~])?$
    startTime:
      name: X-Kruntime-Start-Time
      in: header
      description: The call starts no earlier than this time, in RFC 3339 form.
      required: false
      schema:
        type: string
        maxLength: 40
        pattern: ^[0-9]{4}(-[0-9]{2}){2}T[0-9]{2}(:[0-9]{2}){2}(\.[0-9]+)?(Z|[-+][0-9]{2}:[0-9]{2})$
    phase:
      name: phase
      in: query
      description: Only calls in these phases, with commas between.
      required: false
      schema:
        type: string
        maxLength: 128
        pattern: ^(Queued|Running|Succeeded|Failed|Unknown|Cancelled|Expired)(,(Queued|Running|Succeeded|Failed|Unknown|Cancelled|Expired))*$
    limit:
      name: limit
      in: query
      description: List at most this many. If more may follow, the reply has `metadata.continue`.
      required: false
      schema:
        type: integer
        format: int32
        minimum: 1
        maximum: 2147483647
    continueToken:
      name: continue
      in: query
      description: 'List the next page: the `metadata.continue` of the page before.'
      required: false
      schema:
        type: string
        maxLength: 2048
    callId:
      name: callId
      in: path
      description: The record's ID.
      required: true
      schema:
        type: string
        maxLength: 33
        pattern: ^call-[0-9a-f]{28}$
      example: call-065f1c2a9b3d40e1f2a3b4c5d6e7
    wait:
      name: wait
      in: query
      description: Wait up to this many seconds for the call to end, and then answer as it stands.
      required: false
      schema:
        type: number
        minimum: 0
        maximum: 300
    withInput:
      name: withInput
      in: query
      description: Include the call's input.
      required: false
      schema:
        type: boolean
    toRevision:
      name: to
      in: query
      description: 'A revision, or the start of one. If absent: the last other one that served.'
      required: false
      schema:
        type: string
        maxLength: 63
        pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
      example: python
    follow:
      name: follow
      in: query
      description: Go on as lines are printed.
      required: false
      schema:
        type: boolean
    invocationFilter:
      name: invocationId
      in: query
      description: Only the lines of this call.
      required: false
      schema:
        type: string
        maxLength: 128
        pattern: ^[!-~]+$
      example: order-1234
    tail:
      name: tail
      in: query
      description: Start with at most this many of the last lines.
      required: false
      schema:
        type: integer
        format: int32
        minimum: 0
        maximum: 2147483647
    metricsNamespace:
      name: namespace
      in: query
      description: The namespace. `default` if absent.
      required: false
      schema:
        type: string
        maxLength: 63
        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
      example: default
    labelSelector:
      name: labelSelector
      in: query
      description: Only objects with these labels, such as `team=a,tier!=test`.
      required: false
      schema:
        type: string
        maxLength: 1024
    watch:
      name: watch
      in: query
      description: Stream changes in place of a list.
      required: false
      schema:
        type: boolean
    resourceVersion:
      name: resourceVersion
      in: query
      description: Watch from here. If absent, the watch starts with every object as `ADDED`.
      required: false
      schema:
        type: string
        maxLength: 20
        pattern: ^[0-9]+$
    timeoutSeconds:
      name: timeoutSeconds
      in: query
      description: End the watch after this long.
      required: false
      schema:
        type: integer
        format: int32
        minimum: 1
        maximum: 3600
    omitSource:
      name: omitSource
      in: query
      description: Leave out each object's `spec.source`, and kubectl's copy of it in an annotation.
      required: false
      schema:
        type: boolean
  schemas:
    InvokeResult:
      description: What a call returned.
      type: object
      required:
      - invocationId
      - output
      properties:
        invocationId:
          description: The ID of the call.
          type: string
          maxLength: 128
          pattern: ^[!-~]+$
        output:
          description: What the handler returned.
        contentType:
          description: '`application/octet-stream` if `output` is base64 of bytes.'
          type: string
        outputs:
          description: What the call wrote to its outputs file.
          type: object
          additionalProperties:
            type: string
        logs:
          description: The tail of what the call printed.
          type: string
        revision:
          description: The revision that answered. It travels as `X-Kruntime-Revision`, from which the
            SDKs fill it in.
          type: string
      additionalProperties: false
    StreamEvent:
      description: One line of a streamed reply. Items come first, then exactly one `end` or `error`.
      type: object
      required:
      - type
      properties:
        type:
          description: '`item`, `end` or `error`.'
          type: string
        output:
          description: 'In an item: what the generator yielded.'
        contentType:
          description: 'In an item: `application/octet-stream` if `output` is base64 of bytes.'
          type: string
        invocationId:
          description: 'At the end: the ID of the call.'
          type: string
          maxLength: 128
          pattern: ^[!-~]+$
        outputs:
          description: 'At the end: what the call wrote to its outputs file.'
          type: object
          additionalProperties:
            type: string
        logs:
          description: 'At the end: the tail of what the call printed.'
          type: string
        revision:
          description: 'At the end: as in `InvokeResult`.'
          type: string
        error:
          description: 'In an error: the cause.'
          $ref: '#/components/schemas/Problem'
      additionalProperties: false
    Problem:
      description: Why a request failed, as in RFC 9457.
      type: object
      required:
      - code
      - status
      - detail
      - executed
      properties:
        code:
          description: The error's name.
          type: string
        status:
          description: The HTTP status.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        detail:
          description: The cause, for people.
          type: string
        executed:
          description: Whether the handler ran.
          $ref: '#/components/schemas/Executed'
        invocationId:
          description: The ID of the call.
          type: string
        errorType:
          description: The class of the handler's exception.
          type: string
        traceback:
          description: The user's frames.
          type: string
        logs:
          description: The tail of what the call printed.
          type: string
      additionalProperties: false
    Executed:
      description: Whether the handler ran. Only after `no` is it safe to send a call again.
      type: string
      enum:
      - 'no'
      - 'yes'
      - unknown
    CallRecord:
      description: What is known of a spawned call, or of an ordinary one that failed.
      type: object
      required:
      - id
      - invocationId
      - function
      - phase
      - origin
      - submitter
      - attempts
      - creationTime
      properties:
        id:
          description: Finds the record again.
          type: string
          maxLength: 33
          pattern: ^call-[0-9a-f]{28}$
        invocationId:
          description: Names the call in logs.
          type: string
          maxLength: 128
          pattern: ^[!-~]+$
        function:
          description: The Function.
          type: string
          maxLength: 253
          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
        phase:
          description: Where the call is in its life.
          $ref: '#/components/schemas/CallPhase'
        origin:
          description: How it came to have a record.
          $ref: '#/components/schemas/CallOrigin'
        submitter:
          description: The name of whoever made the call.
          type: string
        tool:
          description: The tool that it calls.
          type: string
        priority:
          description: Higher leaves the queue sooner.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        timeout:
          description: The seconds that it may run.
          type: number
        replayOf:
          description: The call that it repeats.
          type: string
          maxLength: 33
          pattern: ^call-[0-9a-f]{28}$
        attempts:
          description: How often it may have run so far.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        revision:
          description: The revision that it was last sent to.
          type: string
        cancelRequested:
          description: Whether somebody asked to cancel it.
          type: boolean
        obstacle:
          description: 'While it is queued: why no Run can take it. Only in a `get`.'
          type: string
        creationTime:
          description: When it was accepted.
          type: string
          format: date-time
        startTime:
          description: The start time that it was given.
          type: string
          format: date-time
        dispatchTime:
          description: When it was last sent to a Run.
          type: string
          format: date-time
        completionTime:
          description: When it ended.
          type: string
          format: date-time
        input:
          description: Its input, if that was asked for and is kept.
        output:
          description: What the handler returned, or a generator's items as a list. Absent in a list.
        contentType:
          description: '`application/octet-stream` if `output` is base64 of bytes.'
          type: string
        outputs:
          description: What the call wrote to its outputs file.
          type: object
          additionalProperties:
            type: string
        logs:
          description: If it succeeded, the tail of what it printed.
          type: string
        error:
          description: Why it did not succeed. Before its end, why the last try did not.
          $ref: '#/components/schemas/Problem'
      additionalProperties: false
    CallPhase:
      description: The phases of a Call.
      type: string
      enum:
      - Queued
      - Running
      - Succeeded
      - Failed
      - Unknown
      - Cancelled
      - Expired
    CallOrigin:
      description: How a call came to have a record.
      type: string
      enum:
      - spawn
      - schedule
      - invoke
    CallRecordList:
      description: A page of call records, the newest first.
      type: object
      required:
      - items
      - metadata
      properties:
        items:
          description: The records, without inputs and outputs.
          type: array
          items:
            $ref: '#/components/schemas/CallRecord'
        metadata:
          description: Where the next page begins.
          $ref: '#/components/schemas/CallListMeta'
      additionalProperties: false
    CallListMeta:
      description: Where a page of call records ends.
      type: object
      properties:
        continue:
          description: Asks for the next page. Absent on the last one.
          type: string
      additionalProperties: false
    ToolList:
      description: Tools, in the order of their definition.
      type: object
      required:
      - items
      properties:
        items:
          description: The tools.
          type: array
          items:
            $ref: '#/components/schemas/Tool'
      additionalProperties: false
    Tool:
      description: A function that takes its arguments by name. The fields are spelt as in MCP.
      type: object
      required:
      - name
      - description
      - inputSchema
      properties:
        name:
          description: Its name. In a namespace's list, `FUNCTION_TOOL`.
          type: string
        description:
          description: Its docstring.
          type: string
        inputSchema:
          description: The JSON Schema of its input.
          type: object
          additionalProperties: true
        outputSchema:
          description: That of its output or of one item, which need not be an object. Absent with no
            hint.
          type: object
          additionalProperties: true
        annotations:
          description: What its author says of it.
          $ref: '#/components/schemas/ToolAnnotations'
        streams:
          description: Whether it is a generator.
          type: boolean
      additionalProperties: false
    ToolAnnotations:
      description: Hints for an agent. warmrun acts on none of them.
      type: object
      properties:
        title:
          description: A name for people.
          type: string
        readOnlyHint:
          description: It changes nothing.
          type: boolean
        idempotentHint:
          description: The same call again has no further effect.
          type: boolean
        destructiveHint:
          description: It may delete or overwrite.
          type: boolean
        openWorldHint:
          description: It reaches outside, as a web search does.
          type: boolean
      additionalProperties: false
    History:
      description: The kept revisions of a Function, the newest first.
      type: object
      required:
      - items
      properties:
        items:
          description: The revisions.
          type: array
          items:
            $ref: '#/components/schemas/HistoryEntry'
      additionalProperties: false
    HistoryEntry:
      description: One kept revision of a Function.
      type: object
      required:
      - revision
      - deployTime
      - state
      - percent
      - changes
      properties:
        revision:
          description: Its digest.
          type: string
        deployTime:
          description: When it last became the current revision.
          type: string
          format: date-time
        state:
          description: '`Serving`, `Canary`, `Starting`, `Failed`, `Withdrawn`, `Idle` or `Replaced`.'
          type: string
        percent:
          description: The share of calls by name that it takes now.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        changes:
          description: How it differs from the one before it, in words. No variable's value is shown.
          type: array
          items:
            type: string
        failure:
          description: Why it could not load, or was withdrawn.
          type: string
      additionalProperties: false
    Function:
      description: A stable name and URL over Runs, which are its versions.
      type: object
      required:
      - apiVersion
      - kind
      - metadata
      - spec
      properties:
        apiVersion:
          description: The group and version.
          type: string
          const: kruntimes.io/v1alpha1
        kind:
          description: The kind.
          type: string
          const: Function
        metadata:
          description: Its name and labels.
          $ref: '#/components/schemas/ObjectMeta'
          properties:
            name:
              type: string
              maxLength: 63
              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
        spec:
          description: What is wanted.
          $ref: '#/components/schemas/FunctionSpec'
        status:
          description: What is. Set by the server.
          $ref: '#/components/schemas/FunctionStatus'
          default: {}
          readOnly: true
      additionalProperties: false
    ObjectMeta:
      description: What Kubernetes keeps about every object.
      type: object
      properties:
        name:
          description: Unique among the objects of its kind in a namespace.
          type: string
          maxLength: 253
          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
        generateName:
          description: 'With no name: the start of a generated one.'
          type: string
          maxLength: 253
          pattern: ^[a-z0-9][-a-z0-9.]*$
        namespace:
          description: The namespace that holds the object.
          type: string
          maxLength: 63
          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
        uid:
          description: Set by the server, and never used again.
          type: string
        resourceVersion:
          description: Changes on every write. If a write names one, it must be current.
          type: string
        generation:
          description: Rises when the spec changes.
          type: integer
          format: int64
        creationTimestamp:
          description: Set by the server.
          type: string
          format: date-time
        deletionTimestamp:
          description: Set once the object is being deleted.
          type: string
          format: date-time
        deletionGracePeriodSeconds:
          description: Set by the server.
          type: integer
          format: int64
        labels:
          description: For selecting objects.
          type: object
          additionalProperties:
            type: string
            maxLength: 63
            pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
          propertyNames:
            type: string
            maxLength: 317
            pattern: ^([a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
        annotations:
          description: For notes and tools.
          type: object
          additionalProperties:
            type: string
          propertyNames:
            type: string
            maxLength: 317
            pattern: ^([a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
        finalizers:
          description: Deletion waits until none is left.
          type: array
          items:
            type: string
            maxLength: 317
            pattern: ^([a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
        ownerReferences:
          description: The object goes when its owners are gone.
          type: array
          items:
            $ref: '#/components/schemas/OwnerReference'
        managedFields:
          description: Kept by Kubernetes.
          type: array
          items:
            type: object
            additionalProperties: true
      additionalProperties: false
    OwnerReference:
      description: Names the object that owns another.
      type: object
      required:
      - apiVersion
      - kind
      - name
      - uid
      properties:
        apiVersion:
          description: The owner's API version.
          type: string
        kind:
          description: The owner's kind.
          type: string
        name:
          description: The owner's name.
          type: string
        uid:
          description: The owner's UID.
          type: string
        controller:
          description: Whether this owner manages the object.
          type: boolean
        blockOwnerDeletion:
          description: Whether a foreground deletion of the owner waits for the object.
          type: boolean
      additionalProperties: false
    FunctionSpec:
      description: What a Function serves. A new revision replaces its Runs, and any other edit keeps
        them.
      type: object
      required:
      - runtime
      - handler
      properties:
        runtime:
          description: The Runtime whose Pods hold the Runs.
          type: string
          maxLength: 63
          pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
        source:
          description: The code.
          $ref: '#/components/schemas/Source'
        handler:
          description: '`module.function` in Python, or `module.*` for its tools. `file.function` in Bash.'
          type: string
          minLength: 1
          maxLength: 512
        interface:
          description: Serves the handler as a web app.
          $ref: '#/components/schemas/Interface'
        preload:
          description: Imports the handler once for each Run, and forks its workers from that process.
          type: boolean
        sharedCache:
          description: Gives it the cache folder that the namespace's Functions share on each server.
          type: boolean
        resources:
          description: What each Run holds on its Pod, and may use at most.
          $ref: '#/components/schemas/ResourceRequests'
        public:
          description: Also serves the app to anyone, with no token.
          type: boolean
        env:
          description: The handler's environment.
          type: array
          items:
            $ref: '#/components/schemas/EnvVar'
          maxItems: 256
        pool:
          description: The workers of each Run.
          $ref: '#/components/schemas/Pool'
        replicas:
          description: Runs to keep Ready, spread over Pods.
          type: integer
          format: int32
          minimum: 0
          maximum: 100
          default: 1
        scaling:
          description: Lets demand decide the number of Runs. Of `replicas`, only 0 then has an effect.
          $ref: '#/components/schemas/FunctionScaling'
        attempts:
          description: How often a spawned call may run, if it fails or its outcome is lost. Once if unset.
          type: integer
          format: int32
          minimum: 1
          maximum: 100
        keepInputs:
          description: Whether the record of a failed ordinary call keeps its input, for a replay.
          type: boolean
        canary:
          description: Gives a new revision only a share of the calls. Remove it to promote that revision.
          $ref: '#/components/schemas/Canary'
        restartOnChange:
          description: Replaces the Runs when a value that `env` reads from a Secret or ConfigMap changes.
          type: boolean
      additionalProperties: false
    Source:
      description: Where the code comes from.
      type: object
      properties:
        inline:
          description: The text of one file.
          type: string
          maxLength: 262144
        inlinePath:
          description: The name of a function's inline file.
          type: string
          maxLength: 4096
          pattern: ^[^/\x00]+(/[^/\x00]+)*$
          not:
            pattern: (^|/)\.\.?(/|$)
        archive:
          description: A folder, as `krt deploy` packs it.
          type: string
          maxLength: 1048576
          pattern: ^[A-Za-z0-9+/]+={0,2}$
        repoURL:
          description: A Git repository.
          type: string
          maxLength: 2048
          pattern: ^(https://|ssh://|git@[A-Za-z0-9][A-Za-z0-9.-]*:)[!-~]+$
        commitSHA:
          description: What to check out. The default branch if unset.
          type: string
          maxLength: 256
          pattern: ^[A-Za-z0-9_][A-Za-z0-9_./+@-]*$
      additionalProperties: false
    Interface:
      description: The kind of a web app.
      type: string
      enum:
      - asgi
      - wsgi
    ResourceRequests:
      description: The capacity that a Run holds on its Pod.
      type: object
      properties:
        requests:
          description: Amounts by name. `runs` is 1 if absent or 0, and `memory` is its limit if absent.
          type: object
          additionalProperties:
            type:
            - integer
            - string
            maxLength: 20
            minimum: 0
            pattern: ^[0-9]+(k|M|G|T|Ki|Mi|Gi|Ti)?$
          maxProperties: 32
        limits:
          description: What a function's Run may use at most.
          $ref: '#/components/schemas/ResourceLimits'
      additionalProperties: false
    ResourceLimits:
      description: What a Run may use at most.
      type: object
      properties:
        memory:
          description: Of its workers and their children together, with shared pages counted once.
          type:
          - integer
          - string
          maxLength: 20
          minimum: 0
          pattern: ^[0-9]+(k|M|G|T|Ki|Mi|Gi|Ti)?$
      additionalProperties: false
    EnvVar:
      description: An environment variable.
      type: object
      required:
      - name
      properties:
        name:
          description: Its name.
          type: string
          maxLength: 256
          pattern: ^[!-<>-~]+$
        value:
          description: Its value. Empty if unset.
          type: string
          maxLength: 32768
        valueFrom:
          description: Where to read its value.
          $ref: '#/components/schemas/EnvVarSource'
      additionalProperties: false
    EnvVarSource:
      description: A key of an object that is labelled for the Run's Runtime.
      type: object
      properties:
        secretKeyRef:
          description: A key of a Secret.
          $ref: '#/components/schemas/KeySelector'
        configMapKeyRef:
          description: A key of a ConfigMap.
          $ref: '#/components/schemas/KeySelector'
      additionalProperties: false
    KeySelector:
      description: One key of a Secret or ConfigMap in the same namespace.
      type: object
      required:
      - name
      - key
      properties:
        name:
          description: The object.
          type: string
          maxLength: 253
          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
        key:
          description: The key.
          type: string
          minLength: 1
          maxLength: 253
        optional:
          description: Leave the variable unset if the key cannot be read.
          type: boolean
      additionalProperties: false
    Pool:
      description: The workers behind a function. The Runtime Server's `POOL_*` settings fill in what
        is unset.
      type: object
      properties:
        minWorkers:
          description: Workers that stay warm while idle.
          type: integer
          format: int32
          minimum: 0
          maximum: 2147483647
        maxWorkers:
          description: The most workers, starting ones included.
          type: integer
          format: int32
          minimum: 1
          maximum: 2147483647
        maxConcurrentRequestsPerWorker:
          description: Calls at once in one worker. If unset, a plain `def` or Bash handler gets 1.
          type: integer
          format: int32
          minimum: 1
          maximum: 2147483647
        maxRequestsPerWorker:
          description: Calls after which a worker is replaced. 0 means never.
          type: integer
          format: int32
          minimum: 0
          maximum: 2147483647
        maxQueueSize:
          description: Calls that may wait for a worker.
          type: integer
          format: int32
          minimum: 0
          maximum: 2147483647
        executionTimeout:
          description: How long a call may run.
          type: string
          maxLength: 32
          pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
          not:
            pattern: ^[^1-9]*$
        queueTimeout:
          description: How long a call may wait for a worker.
          type: string
          maxLength: 32
          pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
          not:
            pattern: ^[^1-9]*$
        idleTimeout:
          description: How long a worker above `minWorkers` may stay idle.
          type: string
          maxLength: 32
          pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
          not:
            pattern: ^[^1-9]*$
        readyTimeout:
          description: How long a worker may take to import the handler.
          type: string
          maxLength: 32
          pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
          not:
            pattern: ^[^1-9]*$
      additionalProperties: false
    FunctionScaling:
      description: The bounds within which a Function's replicas follow its demand.
      type: object
      properties:
        minReplicas:
          description: The Runs that stay while it is idle. With 0, a call wakes it.
          type: integer
          format: int32
          minimum: 0
          maximum: 100
        maxReplicas:
          description: 'The most Runs. If unset: 10, or `minReplicas` if that is more.'
          type: integer
          format: int32
          minimum: 1
          maximum: 100
        scaleDownDelay:
          description: How long a Run stays once demand no longer needs it. 300 s if unset.
          type: string
          maxLength: 32
          pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
          not:
            pattern: ^[^1-9]*$
      additionalProperties: false
    Canary:
      description: A trial of the current revision, beside the last one that was Ready.
      type: object
      required:
      - percent
      properties:
        percent:
          description: Its share of the calls by name.
          type: integer
          format: int32
          minimum: 1
          maximum: 99
      additionalProperties: false
    FunctionStatus:
      description: The Runs behind a Function.
      type: object
      properties:
        observedGeneration:
          description: The generation that this status speaks of.
          type: integer
          format: int64
        revision:
          description: A digest of what the current Runs are made from.
          type: string
          maxLength: 63
        readyRevision:
          description: The last revision that had a Ready Run, other than as a canary. It is kept serving
            while a later one fails.
          type: string
          maxLength: 63
        canary:
          description: Present while `revision` is a canary of `readyRevision`.
          $ref: '#/components/schemas/CanaryStatus'
        replicas:
          description: Live Runs of any revision.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        readyReplicas:
          description: Runs that take calls.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        scaling:
          description: 'With `spec.scaling`: the last decision.'
          $ref: '#/components/schemas/FunctionScalingStatus'
        selector:
          description: The label selector of the Function's Runs.
          type: string
          maxLength: 256
        runs:
          description: The Runs that are not being deleted.
          type: array
          items:
            $ref: '#/components/schemas/FunctionRun'
          maxItems: 1000
        toolsJson:
          description: The tools of `readyRevision`, as in a Run's status.
          type: string
          maxLength: 65536
        endpoint:
          description: Calls the Function, whichever Runs serve it.
          $ref: '#/components/schemas/Endpoint'
        webUrl:
          description: Where its web app answers callers with a token.
          type: string
          maxLength: 2048
        publicUrl:
          description: Where it answers anyone. Absent unless the public listener serves it.
          type: string
          maxLength: 2048
        conditions:
          description: '`Ready`: calls are served. `Updated`: by `replicas` Runs of the current revision,
            and no others. `Reconciling`: the spec is not met yet. `Stalled`: it will not be, as it stands.'
          type: array
          items:
            $ref: '#/components/schemas/Condition'
          maxItems: 16
      additionalProperties: false
    CanaryStatus:
      description: How the trial of a canary stands.
      type: object
      required:
      - percent
      properties:
        percent:
          description: The share of calls that it takes now. 0 while it has no Ready Run.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        withdrawn:
          description: Why it was withdrawn, if it was.
          type: string
          maxLength: 4096
      additionalProperties: false
    FunctionScalingStatus:
      description: How many Runs a Function should have, and why that last changed.
      type: object
      required:
      - wantedReplicas
      - reason
      - message
      - lastScaleTime
      properties:
        wantedReplicas:
          description: The Runs that it should have.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        reason:
          description: Why, in one word.
          type: string
          maxLength: 63
        message:
          description: Why, for people.
          type: string
          maxLength: 4096
        lastScaleTime:
          description: When that was decided.
          type: string
          format: date-time
        concurrency:
          description: The calls that one Run takes at once, as last seen.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
      additionalProperties: false
    FunctionRun:
      description: One Run of a Function.
      type: object
      required:
      - name
      - uid
      - revision
      - phase
      - serving
      properties:
        name:
          description: The Run's name.
          type: string
          maxLength: 253
          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
        uid:
          description: The Run's UID.
          type: string
          maxLength: 253
        revision:
          description: The revision that it runs.
          type: string
          maxLength: 63
        phase:
          description: Its phase.
          $ref: '#/components/schemas/RunPhase'
        serving:
          description: Whether calls by name go to it.
          type: boolean
      additionalProperties: false
    RunPhase:
      description: The phases of a Run.
      type: string
      enum:
      - Pending
      - Scheduled
      - Running
      - Ready
      - Succeeded
      - Failed
      - Timeout
      - Cancelled
    Endpoint:
      description: Where to send calls. It may stay while the object is not ready.
      type: object
      required:
      - protocol
      - url
      properties:
        protocol:
          description: How to speak to the URL.
          $ref: '#/components/schemas/EndpointProtocol'
        url:
          description: Takes a POST for each call.
          type: string
          maxLength: 2048
        caBundle:
          description: The certificates to trust, as base64 of PEM.
          type: string
          maxLength: 21848
      additionalProperties: false
    EndpointProtocol:
      description: How an endpoint is spoken to.
      type: string
      enum:
      - HTTPS
      - HTTP
    Condition:
      description: One fact about an object, with its reason.
      type: object
      required:
      - type
      - status
      - reason
      - lastTransitionTime
      properties:
        type:
          description: Which fact.
          type: string
          maxLength: 316
        status:
          description: Whether it holds.
          $ref: '#/components/schemas/ConditionStatus'
        reason:
          description: Why, in one word.
          type: string
          maxLength: 1024
        message:
          description: Why, for people.
          type: string
          maxLength: 4096
        lastTransitionTime:
          description: When `status` last changed.
          type: string
          format: date-time
        observedGeneration:
          description: The generation that this speaks of.
          type: integer
          format: int64
      additionalProperties: false
    ConditionStatus:
      description: Whether a condition holds.
      type: string
      enum:
      - 'True'
      - 'False'
      - Unknown
    LogLine:
      description: One line that a Run printed.
      type: object
      required:
      - time
      - run
      - stream
      - message
      properties:
        time:
          description: When the server read it.
          type: string
          format: date-time
        run:
          description: The Run's name.
          type: string
        stream:
          description: '`stdout`, `stderr`, or `system` for what warmrun says about the Run.'
          type: string
        message:
          description: The line, without its end.
          type: string
        invocationId:
          description: The call that printed it.
          type: string
        revision:
          description: The revision of the Run's Function.
          type: string
      additionalProperties: false
    StoredValues:
      description: A Secret or ConfigMap, without its values.
      type: object
      required:
      - name
      - version
      properties:
        name:
          description: Its name.
          type: string
          maxLength: 253
          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
        version:
          description: Changes only when the content does.
          type: string
      additionalProperties: false
    RuntimeMetrics:
      description: The metrics of a set of pools.
      type: object
      required:
      - totalServices
      - totalWorkers
      - totalRequests
      - services
      properties:
        totalServices:
          description: Registered Runs.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        totalWorkers:
          description: Their workers.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        totalRequests:
          description: Their calls.
          type: integer
          format: int64
        services:
          description: One entry for each Run.
          type: array
          items:
            $ref: '#/components/schemas/ServiceMetrics'
        functions:
          description: The Functions that scale or have a canary. Empty while the controller is away.
          type: array
          items:
            $ref: '#/components/schemas/FunctionTraffic'
      additionalProperties: false
    ServiceMetrics:
      description: The metrics of one Run's pool.
      type: object
      required:
      - runUid
      - namespace
      - run
      - workers
      - queueLength
      - responseTime
      - rps
      - errorRate
      - crashCount
      - totalRequests
      - failures
      - startups
      - duration
      - minWorkers
      - maxWorkers
      properties:
        runUid:
          description: The Run's UID.
          type: string
        namespace:
          description: The Run's namespace.
          type: string
        run:
          description: The Run's name.
          type: string
        function:
          description: The Function that it serves.
          type: string
        revision:
          description: The revision of that Function.
          type: string
        workers:
          description: Its workers.
          $ref: '#/components/schemas/WorkerCounts'
        queueLength:
          description: Calls that wait for a worker.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        responseTime:
          description: How long recent calls took.
          $ref: '#/components/schemas/ResponseTime'
        rps:
          description: Recent calls per second.
          type: number
        errorRate:
          description: The share of recent calls that failed, from 0 to 1.
          type: number
        crashCount:
          description: Workers that died unasked.
          type: integer
          format: int64
        totalRequests:
          description: Calls since registration.
          type: integer
          format: int64
        failures:
          description: Failed calls since registration, by error code.
          type: object
          additionalProperties:
            type: integer
            format: int64
        startups:
          description: 'Starts of workers since registration, by outcome: `ready`, `error` or `timeout`.'
          type: object
          additionalProperties:
            type: integer
            format: int64
        duration:
          description: How long the calls that have ended took.
          $ref: '#/components/schemas/Histogram'
        minWorkers:
          description: The setting in force.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        maxWorkers:
          description: The setting in force.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        memoryBytes:
          description: The memory of its processes, with shared pages counted once.
          type: integer
          format: int64
        memoryLimitBytes:
          description: Its memory limit, or 0 if it has none.
          type: integer
          format: int64
        memoryKills:
          description: Workers that were killed at that limit.
          type: integer
          format: int64
      additionalProperties: false
    WorkerCounts:
      description: A pool's workers, by state.
      type: object
      required:
      - total
      - running
      - busy
      - idle
      - pending
      properties:
        total:
          description: Workers that have started.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        running:
          description: Workers with at least one call.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        busy:
          description: Workers that can take no further call.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        idle:
          description: Workers with no call.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        pending:
          description: Workers that are starting.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        unresponsive:
          description: Idle workers that have not answered a ping.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
      additionalProperties: false
    ResponseTime:
      description: How long recent calls took, in milliseconds.
      type: object
      required:
      - avg
      - p50
      - p95
      - p99
      properties:
        avg:
          description: The mean.
          type: number
        p50:
          description: The median.
          type: number
        p95:
          description: The 95th percentile.
          type: number
        p99:
          description: The 99th percentile.
          type: number
      additionalProperties: false
    Histogram:
      description: How long all calls since registration took, in seconds.
      type: object
      required:
      - bounds
      - counts
      - sum
      properties:
        bounds:
          description: The upper bound of each bucket, rising.
          type: array
          items:
            type: number
        counts:
          description: The calls in each bucket, and last those above every bound. Not cumulative.
          type: array
          items:
            type: integer
            format: int64
        sum:
          description: The time of all those calls.
          type: number
      additionalProperties: false
    FunctionTraffic:
      description: What all gateways and dispatchers together ask of a Function.
      type: object
      required:
      - name
      - demand
      - readyReplicas
      - revisions
      properties:
        name:
          description: The Function.
          type: string
        demand:
          description: 'Its calls at once, averaged over time: running, waiting, refused and spawned.'
          type: number
        readyReplicas:
          description: Runs that take calls.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        scaling:
          description: 'If it scales: the last decision.'
          $ref: '#/components/schemas/FunctionScalingStatus'
        revisions:
          description: Those that were called recently.
          type: array
          items:
            $ref: '#/components/schemas/RevisionTraffic'
      additionalProperties: false
    RevisionTraffic:
      description: The recent calls of one revision.
      type: object
      required:
      - revision
      - rps
      - errorRate
      - meanMs
      properties:
        revision:
          description: The revision.
          type: string
        role:
          description: 'While its Function has a canary: `canary` or `stable`.'
          type: string
        rps:
          description: Calls per second.
          type: number
        errorRate:
          description: The share that failed by the revision's fault, from 0 to 1.
          type: number
        meanMs:
          description: Their mean time in milliseconds.
          type: number
      additionalProperties: false
    Health:
      description: The answer of a probe.
      type: object
      required:
      - status
      properties:
        status:
          description: Always `ok`.
          type: string
      additionalProperties: false
    EvaluationResult:
      description: What a KRM function returned.
      type: object
      required:
      - resourceList
      - log
      - evaluator
      - exitCode
      properties:
        resourceList:
          description: Its output.
          type: string
        log:
          description: The tail of what it wrote to stderr.
          type: string
        evaluator:
          description: What ran it.
          $ref: '#/components/schemas/EvaluatorKind'
        exitCode:
          description: 0, unless the request allowed a failure.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
      additionalProperties: false
    EvaluatorKind:
      description: What ran a KRM function.
      type: string
      enum:
      - builtin
      - exec
      - pod
    Run:
      description: One task, or one registration of a function on one Pod.
      type: object
      required:
      - apiVersion
      - kind
      - metadata
      - spec
      properties:
        apiVersion:
          description: The group and version.
          type: string
          const: kruntimes.io/v1alpha1
        kind:
          description: The kind.
          type: string
          const: Run
        metadata:
          description: Its name and labels.
          $ref: '#/components/schemas/ObjectMeta'
          properties:
            name:
              type: string
              maxLength: 253
              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
        spec:
          description: What is wanted.
          $ref: '#/components/schemas/RunSpec'
        status:
          description: What is. Set by the server.
          $ref: '#/components/schemas/RunStatus'
          default: {}
          readOnly: true
      additionalProperties: false
    RunSpec:
      description: What to run.
      type: object
      required:
      - runtime
      - mode
      properties:
        runtime:
          description: The Runtime whose Pods may take the Run.
          type: string
          maxLength: 63
          pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
        mode:
          description: A task or a function.
          $ref: '#/components/schemas/RunMode'
        source:
          description: The code.
          $ref: '#/components/schemas/Source'
        sourceRevision:
          description: The Revision that holds the code, in place of `source`.
          type: string
          maxLength: 253
          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
        env:
          description: The code's environment.
          type: array
          items:
            $ref: '#/components/schemas/EnvVar'
          maxItems: 256
        timeout:
          description: The Run's longest life, from `startTime`. None if unset.
          type: string
          maxLength: 32
          pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
          not:
            pattern: ^[^1-9]*$
        retryPolicy:
          description: What to do after a failure.
          $ref: '#/components/schemas/RetryPolicy'
        resources:
          description: The capacity that the Run holds.
          $ref: '#/components/schemas/ResourceRequests'
        pool:
          description: 'A function''s workers. If unset: one worker, one call at a time, no queue.'
          $ref: '#/components/schemas/Pool'
        public:
          description: Whether its Pod takes calls from the public listener. Its Function sets it.
          type: boolean
        cancelRequested:
          description: Ends the Run and keeps the object.
          type: boolean
        ttlSecondsAfterFinished:
          description: Deletes the Run this long after it ends. Unset or 0 keeps it.
          type: integer
          format: int32
          minimum: 0
          maximum: 2147483647
      additionalProperties: false
    RunMode:
      description: How the code is run.
      type: object
      properties:
        task:
          description: Once, to its end.
          $ref: '#/components/schemas/TaskMode'
        function:
          description: Kept warm, and called over HTTPS.
          $ref: '#/components/schemas/FunctionMode'
      additionalProperties: false
    TaskMode:
      description: A program that runs once.
      type: object
      properties:
        entrypoint:
          description: The file to run. Ignored with inline source.
          type: string
          maxLength: 4096
          pattern: ^[^/\x00][^\x00]*$
          not:
            pattern: (^|/)\.\.(/|$)
        args:
          description: The file's arguments, or the command if there is no file.
          type: array
          items:
            type: string
            maxLength: 8192
          maxItems: 256
      additionalProperties: false
    FunctionMode:
      description: A handler that is kept warm.
      type: object
      properties:
        handler:
          description: '`module.function` in Python, or `module.*` for its tools. `file.function` in Bash.'
          type: string
          maxLength: 512
        interface:
          description: Serves the handler as a web app.
          $ref: '#/components/schemas/Interface'
        preload:
          description: Imports the handler once, and forks each worker from that process.
          type: boolean
        sharedCache:
          description: Gives it the cache folder that the namespace's Functions share on its server.
          type: boolean
        idleTimeoutSeconds:
          description: Ends the Run after this long with no call. Never if unset.
          type: integer
          format: int32
          minimum: 1
          maximum: 2147483647
        isolation:
          description: 'Keeps the code apart from all else: in bubblewrap locally, and in a single-use
            Pod on a cluster. A Run that cannot have this fails.'
          $ref: '#/components/schemas/Isolation'
      additionalProperties: false
    Isolation:
      description: What isolated code may reach. It has no host capability.
      type: object
      properties:
        network:
          description: Whether it may open connections to others.
          type: boolean
          default: true
      additionalProperties: false
    RetryPolicy:
      description: How often a Run is tried. A failed call spends no attempt.
      type: object
      properties:
        maxAttempts:
          description: Tries in all, the first included.
          type: integer
          format: int32
          minimum: 1
          maximum: 100
        backoff:
          description: The wait before the second try. It doubles each time, up to 60 s.
          type: string
          maxLength: 32
          pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
          not:
            pattern: ^[^1-9]*$
        retryableReasons:
          description: The reasons worth another try. All if empty.
          type: array
          items:
            type: string
            maxLength: 128
          maxItems: 32
      additionalProperties: false
    RunStatus:
      description: Where a Run is in its life.
      type: object
      properties:
        phase:
          description: The Run's state.
          $ref: '#/components/schemas/RunPhase'
          default: Pending
        assignedPod:
          description: The Pod that holds the Run.
          type: string
          maxLength: 253
        assignedPodUID:
          description: Tells that Pod from a later one of the same name.
          type: string
          maxLength: 253
        endpoint:
          description: Calls this Run, and never another.
          $ref: '#/components/schemas/Endpoint'
        message:
          description: What happened last, for people.
          type: string
          maxLength: 4096
        startTime:
          description: When the Pod took the Run.
          type: string
          format: date-time
        completionTime:
          description: When the Run ended.
          type: string
          format: date-time
        attempt:
          description: The try that is under way, or is next.
          type: integer
          format: int32
          minimum: 1
          maximum: 2147483647
        retryTime:
          description: When the next try may begin.
          type: string
          format: date-time
        observedGeneration:
          description: The generation whose `pool` the Runtime Server has applied or refused.
          type: integer
          format: int64
        poolError:
          description: Why it refused. The earlier settings stay in force.
          type: string
          maxLength: 4096
        toolsJson:
          description: 'The handler''s tools: a JSON array of `Tool`. As text, a schema keeps its order
            and its nulls.'
          type: string
          maxLength: 65536
        concurrency:
          description: The calls that its pool can run at once. Absent if its Runtime Server does not
            say.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        isolation:
          description: 'What isolates the Run, once it is Ready: `bubblewrap` or `pod`.'
          type: string
          maxLength: 63
        exitCode:
          description: A task's exit code.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        outputs:
          description: What a task wrote to its outputs file.
          type: object
          additionalProperties:
            type: string
          maxProperties: 64
        conditions:
          description: '`Scheduled`, `Running`, `Ready` and `Completed`.'
          type: array
          items:
            $ref: '#/components/schemas/Condition'
          maxItems: 16
      additionalProperties: false
    RunList:
      description: The Runs of a namespace.
      type: object
      required:
      - metadata
      - items
      properties:
        metadata:
          description: Where to watch from.
          $ref: '#/components/schemas/ListMeta'
        items:
          description: The Runs.
          type: array
          items:
            $ref: '#/components/schemas/Run'
      additionalProperties: false
    ListMeta:
      description: Where a list stands in the store's history.
      type: object
      required:
      - resourceVersion
      properties:
        resourceVersion:
          description: A watch from here misses nothing.
          type: string
        continue:
          description: Asks for the next page. Absent on the last one.
          type: string
      additionalProperties: false
    RunEvent:
      description: One change to a Run.
      type: object
      required:
      - type
      - resourceVersion
      properties:
        type:
          description: What happened.
          $ref: '#/components/schemas/WatchEventType'
        object:
          description: The Run after the change.
          $ref: '#/components/schemas/Run'
        resourceVersion:
          description: Where to resume.
          type: string
      additionalProperties: false
    WatchEventType:
      description: What happened to a watched object.
      type: string
      enum:
      - ADDED
      - MODIFIED
      - DELETED
      - BOOKMARK
    FunctionList:
      description: The Functions of a namespace.
      type: object
      required:
      - metadata
      - items
      properties:
        metadata:
          description: Where to watch from.
          $ref: '#/components/schemas/ListMeta'
        items:
          description: The Functions.
          type: array
          items:
            $ref: '#/components/schemas/Function'
      additionalProperties: false
    FunctionEvent:
      description: One change to a Function.
      type: object
      required:
      - type
      - resourceVersion
      properties:
        type:
          description: What happened.
          $ref: '#/components/schemas/WatchEventType'
        object:
          description: The Function after the change.
          $ref: '#/components/schemas/Function'
        resourceVersion:
          description: Where to resume.
          type: string
      additionalProperties: false
    RevisionList:
      description: The Revisions of a namespace.
      type: object
      required:
      - metadata
      - items
      properties:
        metadata:
          description: Where to watch from.
          $ref: '#/components/schemas/ListMeta'
        items:
          description: The Revisions.
          type: array
          items:
            $ref: '#/components/schemas/Revision'
      additionalProperties: false
    Revision:
      description: One version of a Function's code and environment. Its Function makes and prunes it.
      type: object
      required:
      - apiVersion
      - kind
      - metadata
      - spec
      properties:
        apiVersion:
          description: The group and version.
          type: string
          const: kruntimes.io/v1alpha1
        kind:
          description: The kind.
          type: string
          const: Revision
        metadata:
          description: Its name and labels.
          $ref: '#/components/schemas/ObjectMeta'
          properties:
            name:
              type: string
              maxLength: 253
              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
        spec:
          description: What is wanted.
          $ref: '#/components/schemas/RevisionSpec'
        status:
          description: What is. Set by the server.
          $ref: '#/components/schemas/RevisionStatus'
          default: {}
          readOnly: true
      additionalProperties: false
    RevisionSpec:
      description: What the Runs of one revision are made from. It cannot be changed.
      type: object
      required:
      - function
      - revision
      - runtime
      - handler
      properties:
        function:
          description: The Function.
          type: string
          maxLength: 63
          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
        revision:
          description: The digest that names it in statuses, replies and logs.
          type: string
          maxLength: 63
          pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
        restart:
          description: The Function's restart annotation.
          type: string
          maxLength: 262144
        runtime:
          description: The Runtime whose Pods hold the Runs.
          type: string
          maxLength: 63
          pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
        source:
          description: The code.
          $ref: '#/components/schemas/Source'
        handler:
          description: '`module.function` in Python, or `module.*` for its tools. `file.function` in Bash.'
          type: string
          minLength: 1
          maxLength: 512
        interface:
          description: Serves the handler as a web app.
          $ref: '#/components/schemas/Interface'
        preload:
          description: Imports the handler once for each Run, and forks its workers from that process.
          type: boolean
        sharedCache:
          description: Gives it the cache folder that the namespace's Functions share on each server.
          type: boolean
        resources:
          description: What each Run holds on its Pod, and may use at most.
          $ref: '#/components/schemas/ResourceRequests'
        env:
          description: The handler's environment.
          type: array
          items:
            $ref: '#/components/schemas/EnvVar'
          maxItems: 256
      additionalProperties: false
    RevisionStatus:
      description: What became of a revision.
      type: object
      properties:
        order:
          description: Higher for one that was deployed later.
          type: integer
          format: int64
        deployTime:
          description: When it last became the current revision.
          type: string
          format: date-time
        served:
          description: Whether it has been Ready, other than as a canary.
          type: boolean
        failure:
          description: Why it last could not load, or was withdrawn.
          type: string
          maxLength: 4096
        pool:
          description: The `pool` that it last had.
          $ref: '#/components/schemas/Pool'
      additionalProperties: false
    RevisionEvent:
      description: One change to a Revision.
      type: object
      required:
      - type
      - resourceVersion
      properties:
        type:
          description: What happened.
          $ref: '#/components/schemas/WatchEventType'
        object:
          description: The Revision after the change.
          $ref: '#/components/schemas/Revision'
        resourceVersion:
          description: Where to resume.
          type: string
      additionalProperties: false
    RuntimeList:
      description: The Runtimes of a namespace.
      type: object
      required:
      - metadata
      - items
      properties:
        metadata:
          description: Where to watch from.
          $ref: '#/components/schemas/ListMeta'
        items:
          description: The Runtimes.
          type: array
          items:
            $ref: '#/components/schemas/Runtime'
      additionalProperties: false
    Runtime:
      description: A set of warm Pods that take Runs.
      type: object
      required:
      - apiVersion
      - kind
      - metadata
      - spec
      properties:
        apiVersion:
          description: The group and version.
          type: string
          const: kruntimes.io/v1alpha1
        kind:
          description: The kind.
          type: string
          const: Runtime
        metadata:
          description: Its name and labels.
          $ref: '#/components/schemas/ObjectMeta'
          properties:
            name:
              type: string
              maxLength: 53
              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
        spec:
          description: What is wanted.
          $ref: '#/components/schemas/RuntimeSpec'
        status:
          description: What is. Set by the server.
          $ref: '#/components/schemas/RuntimeStatus'
          default: {}
          readOnly: true
      additionalProperties: false
    RuntimeSpec:
      description: The Pods to keep warm.
      type: object
      required:
      - template
      properties:
        template:
          description: The Pod, to which runtimed is added.
          $ref: '#/components/schemas/PodTemplate'
        builtin:
          description: Runs warmrun's own Runtime Server. If unset, the image brings one that listens
            on `port`.
          $ref: '#/components/schemas/Language'
        port:
          description: Where a custom Runtime Server listens.
          type: integer
          format: int32
          minimum: 1
          maximum: 65535
          default: 9091
        replicas:
          description: The number of Pods, unless `scaling` is set. warmrun's scaler never writes it.
          type: integer
          format: int32
          minimum: 0
          maximum: 2147483647
          default: 1
        scaling:
          description: Lets the number of Pods follow the Runs.
          $ref: '#/components/schemas/RuntimeScaling'
        daemonImage:
          description: The image of runtimed. The chart's if unset.
          type: string
          maxLength: 2048
        capacity:
          description: What each Pod offers.
          $ref: '#/components/schemas/Capacity'
        workspace:
          description: A volume source for `/workspace`. An emptyDir if unset.
          type: object
          additionalProperties: true
        hostCapabilities:
          description: What handlers may ask of the host.
          type: array
          items:
            $ref: '#/components/schemas/HostCapability'
          maxItems: 16
        exportLogs:
          description: Whether what Runs print also goes to the stdout of the built-in Runtime Server.
          type: boolean
        isolation:
          description: The Pods of isolated Runs.
          $ref: '#/components/schemas/SingleUsePods'
      additionalProperties: false
    PodTemplate:
      description: A Kubernetes Pod template.
      type: object
      required:
      - spec
      properties:
        metadata:
          description: Labels and annotations for the Pods.
          type: object
          additionalProperties: true
        spec:
          description: The Pod.
          $ref: '#/components/schemas/PodSpec'
      additionalProperties: false
    PodSpec:
      description: A Kubernetes Pod spec.
      type: object
      required:
      - containers
      properties:
        containers:
          description: The first is the Runtime Server.
          type: array
          items:
            $ref: '#/components/schemas/Container'
          minItems: 1
          maxItems: 16
        restartPolicy:
          description: How containers restart.
          $ref: '#/components/schemas/RestartPolicy'
      additionalProperties: true
    Container:
      description: A Kubernetes container.
      type: object
      required:
      - name
      - image
      properties:
        name:
          description: Its name.
          type: string
          maxLength: 63
          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
        image:
          description: Its image.
          type: string
          minLength: 1
          maxLength: 2048
      additionalProperties: true
    RestartPolicy:
      description: A Runtime Pod's containers always restart.
      type: string
      enum:
      - Always
    Language:
      description: What the built-in Runtime Server runs.
      type: string
      enum:
      - python
      - bash
    RuntimeScaling:
      description: The bounds within which a Runtime's Pods follow its Runs.
      type: object
      properties:
        minReplicas:
          description: The Pods that stay while it has no Run. With 0, a Run wakes it.
          type: integer
          format: int32
          minimum: 0
          maximum: 2147483647
        maxReplicas:
          description: 'The most Pods. If unset: 10, or `minReplicas` if that is more.'
          type: integer
          format: int32
          minimum: 1
          maximum: 2147483647
        headroom:
          description: How much of `runs` it keeps free, as long as it has any Run.
          type: integer
          format: int32
          minimum: 0
          maximum: 10000
        scaleDownDelay:
          description: How long a Pod stays once it is no longer needed. 300 s if unset.
          type: string
          maxLength: 32
          pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
          not:
            pattern: ^[^1-9]*$
      additionalProperties: false
    Capacity:
      description: What one Pod offers to Runs.
      type: object
      properties:
        resources:
          description: Amounts by name. `runs` is 2 if absent.
          type: object
          additionalProperties:
            type:
            - integer
            - string
            maxLength: 20
            minimum: 0
            pattern: ^[0-9]+(k|M|G|T|Ki|Mi|Gi|Ti)?$
          maxProperties: 32
      additionalProperties: false
    HostCapability:
      description: What a handler may ask of its host.
      type: string
      enum:
      - userInfo
      - uploadFile
      - accessToken
      - invoke
    SingleUsePods:
      description: Pods beside the `replicas`. Each holds one isolated Run, and is deleted after it.
      type: object
      properties:
        warmPods:
          description: How many wait, unused. With none, each isolated Run waits for a Pod to start.
          type: integer
          format: int32
          minimum: 0
          maximum: 2147483647
        maxPods:
          description: How many there may be, used or not. With 0, no isolated Run can start.
          type: integer
          format: int32
          minimum: 0
          maximum: 2147483647
      additionalProperties: false
    RuntimeStatus:
      description: The state of a Runtime's Pods.
      type: object
      properties:
        observedGeneration:
          description: The generation that this status speaks of.
          type: integer
          format: int64
        wantedReplicas:
          description: The Pods that it should have, by `replicas` or `scaling`.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        replicas:
          description: Its Pods, less those that are being deleted and those of isolated Runs.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        readyReplicas:
          description: Pods that are ready.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        updatedReplicas:
          description: Pods of the current template.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        selector:
          description: The label selector of those Pods.
          type: string
          maxLength: 256
        used:
          description: The capacity that Runs hold on them.
          $ref: '#/components/schemas/CapacityTotals'
        free:
          description: The capacity that is left on those that take new Runs.
          $ref: '#/components/schemas/CapacityTotals'
        conditions:
          description: '`Ready`: it takes Runs. `Updated`: no Pod is of an earlier template. `Scaled`:
            it has the Pods that it wants. `Reconciling`: it is rolling, or waits for its first Pod. `Stalled`:
            that has stopped.'
          type: array
          items:
            $ref: '#/components/schemas/Condition'
          maxItems: 16
      additionalProperties: false
    CapacityTotals:
      description: Capacity, summed over a Runtime's Pods.
      type: object
      required:
      - runs
      properties:
        runs:
          description: Units of `runs`.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        others:
          description: The other resources, by name. `memory` is in bytes.
          type: object
          additionalProperties:
            type: integer
            format: int64
          maxProperties: 32
      additionalProperties: false
    Schedule:
      description: Spawns a call of a Function at each tick of a cron rule.
      type: object
      required:
      - apiVersion
      - kind
      - metadata
      - spec
      properties:
        apiVersion:
          description: The group and version.
          type: string
          const: kruntimes.io/v1alpha1
        kind:
          description: The kind.
          type: string
          const: Schedule
        metadata:
          description: Its name and labels.
          $ref: '#/components/schemas/ObjectMeta'
          properties:
            name:
              type: string
              maxLength: 253
              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
        spec:
          description: What is wanted.
          $ref: '#/components/schemas/ScheduleSpec'
        status:
          description: What is. Set by the server.
          $ref: '#/components/schemas/ScheduleStatus'
          default: {}
          readOnly: true
      additionalProperties: false
    ScheduleSpec:
      description: Which Function to call, when, and with what.
      type: object
      required:
      - function
      - cron
      properties:
        function:
          description: A Function of the same namespace.
          type: string
          maxLength: 63
          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
        cron:
          description: Five fields, such as `30 2 * * MON-FRI`, or a name such as `@daily`.
          type: string
          minLength: 1
          maxLength: 512
        timeZone:
          description: The zone of the rule's times, such as `Europe/Paris`.
          type: string
          minLength: 1
          maxLength: 64
        tool:
          description: The tool to call. It may be absent if there is only one.
          type: string
          maxLength: 128
          pattern: ^[A-Za-z0-9_-]{1,128}$
        input:
          description: The event of each call.
        suspend:
          description: Whether to leave out every tick. They are not made up for later.
          type: boolean
        overlap:
          description: What to do while an earlier call has not ended.
          $ref: '#/components/schemas/Overlap'
        missedTicks:
          description: What to do about ticks that are over 60 s late.
          $ref: '#/components/schemas/MissedTicks'
      additionalProperties: false
    Overlap:
      description: What a Schedule does with a tick while one of its calls has not ended.
      type: string
      enum:
      - Skip
      - Allow
      - Replace
    MissedTicks:
      description: What a Schedule does with ticks that passed while no server was up.
      type: string
      enum:
      - Latest
      - Skip
      - All
    ScheduleStatus:
      description: Where a Schedule stands, and how its calls went.
      type: object
      properties:
        state:
          description: Whether its ticks make calls.
          $ref: '#/components/schemas/ScheduleState'
          default: Pending
        message:
          description: What is wrong, if anything.
          type: string
          maxLength: 4096
        observedGeneration:
          description: The generation that this describes.
          type: integer
          format: int64
        rule:
          description: The rule and its time zone in words.
          type: string
        nextTime:
          description: The next tick.
          type: string
          format: date-time
        dueTime:
          description: A tick whose call is being spawned.
          type: string
          format: date-time
        lastTime:
          description: The last tick that made a call.
          type: string
          format: date-time
        activeCalls:
          description: Its calls that have not ended.
          type: array
          items:
            type: string
            maxLength: 33
            pattern: ^call-[0-9a-f]{28}$
          maxItems: 20
        lastCall:
          description: The call that ended last.
          type: string
          maxLength: 33
          pattern: ^call-[0-9a-f]{28}$
        lastResult:
          description: How that call ended.
          $ref: '#/components/schemas/CallPhase'
        lastSkip:
          description: The last tick that made no call, and why.
          type: string
          maxLength: 4096
        trigger:
          description: The last value of the trigger annotation that was acted on.
          type: string
        triggeredCall:
          description: The call that it made. If there is none then see `lastSkip`.
          type: string
          maxLength: 33
          pattern: ^call-[0-9a-f]{28}$
      additionalProperties: false
    ScheduleState:
      description: Whether a Schedule's ticks make calls.
      type: string
      enum:
      - Pending
      - Active
      - Suspended
      - Invalid
      - NoFunction
    ScheduleList:
      description: The Schedules of a namespace.
      type: object
      required:
      - metadata
      - items
      properties:
        metadata:
          description: Where to watch from.
          $ref: '#/components/schemas/ListMeta'
        items:
          description: The Schedules.
          type: array
          items:
            $ref: '#/components/schemas/Schedule'
      additionalProperties: false
    ScheduleEvent:
      description: One change to a Schedule.
      type: object
      required:
      - type
      - resourceVersion
      properties:
        type:
          description: What happened.
          $ref: '#/components/schemas/WatchEventType'
        object:
          description: The Schedule after the change.
          $ref: '#/components/schemas/Schedule'
        resourceVersion:
          description: Where to resume.
          type: string
      additionalProperties: false
    Values:
      description: The content of a Secret or ConfigMap. It replaces what was there.
      type: object
      required:
      - runtimes
      - values
      properties:
        runtimes:
          description: The Runtimes whose Runs may read it.
          type: array
          items:
            type: string
            maxLength: 63
            pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
          maxItems: 32
        values:
          description: The values by key.
          type: object
          additionalProperties:
            type: string
            maxLength: 32768
          propertyNames:
            type: string
            maxLength: 253
            pattern: ^\.?[-A-Za-z0-9_][-A-Za-z0-9_.]*$
          maxProperties: 256
        addOnly:
          description: Keeps the values that are there, and answers `Conflict` if one would change.
          type: boolean
      additionalProperties: false
    EvaluationRequest:
      description: A call of a KRM function.
      type: object
      required:
      - image
      - resourceList
      properties:
        image:
          description: The function.
          type: string
          maxLength: 512
          pattern: ^([A-Za-z0-9][A-Za-z0-9.-]*(:[0-9]{1,5})?/)?([a-z0-9][a-z0-9._-]*/)*[a-z0-9][a-z0-9._-]*(:[A-Za-z0-9_][A-Za-z0-9_.-]*)?(@sha256:[0-9a-f]{64})?$
        resourceList:
          description: Its input, as YAML or JSON text.
          type: string
        allowFailure:
          description: Answer 200 even if the function fails, with its output and exit code.
          type: boolean
      additionalProperties: false
    RunInput:
      description: One task, or one registration of a function on one Pod.
      type: object
      required:
      - apiVersion
      - kind
      - metadata
      - spec
      properties:
        apiVersion:
          description: The group and version.
          type: string
          const: kruntimes.io/v1alpha1
        kind:
          description: The kind.
          type: string
          const: Run
        metadata:
          description: Its name and labels.
          $ref: '#/components/schemas/ObjectMeta'
          properties:
            name:
              type: string
              maxLength: 253
              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
        spec:
          description: What is wanted.
          $ref: '#/components/schemas/RunSpecInput'
        status:
          description: What is. Set by the server.
          $ref: '#/components/schemas/RunStatusInput'
          readOnly: true
      additionalProperties: false
    RunSpecInput:
      description: What to run.
      type: object
      required:
      - runtime
      - mode
      properties:
        runtime:
          description: The Runtime whose Pods may take the Run.
          type: string
          maxLength: 63
          pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
        mode:
          description: A task or a function.
          $ref: '#/components/schemas/RunModeInput'
        source:
          description: The code.
          $ref: '#/components/schemas/Source'
        sourceRevision:
          description: The Revision that holds the code, in place of `source`.
          type: string
          maxLength: 253
          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
        env:
          description: The code's environment.
          type: array
          items:
            $ref: '#/components/schemas/EnvVar'
          maxItems: 256
        timeout:
          description: The Run's longest life, from `startTime`. None if unset.
          type: string
          maxLength: 32
          pattern: ^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$
          not:
            pattern: ^[^1-9]*$
        retryPolicy:
          description: What to do after a failure.
          $ref: '#/components/schemas/RetryPolicy'
        resources:
          description: The capacity that the Run holds.
          $ref: '#/components/schemas/ResourceRequests'
        pool:
          description: 'A function''s workers. If unset: one worker, one call at a time, no queue.'
          $ref: '#/components/schemas/Pool'
        public:
          description: Whether its Pod takes calls from the public listener. Its Function sets it.
          type: boolean
        cancelRequested:
          description: Ends the Run and keeps the object.
          type: boolean
        ttlSecondsAfterFinished:
          description: Deletes the Run this long after it ends. Unset or 0 keeps it.
          type: integer
          format: int32
          minimum: 0
          maximum: 2147483647
      additionalProperties: false
    RunModeInput:
      description: How the code is run.
      type: object
      properties:
        task:
          description: Once, to its end.
          $ref: '#/components/schemas/TaskMode'
        function:
          description: Kept warm, and called over HTTPS.
          $ref: '#/components/schemas/FunctionModeInput'
      additionalProperties: false
    FunctionModeInput:
      description: A handler that is kept warm.
      type: object
      properties:
        handler:
          description: '`module.function` in Python, or `module.*` for its tools. `file.function` in Bash.'
          type: string
          maxLength: 512
        interface:
          description: Serves the handler as a web app.
          $ref: '#/components/schemas/Interface'
        preload:
          description: Imports the handler once, and forks each worker from that process.
          type: boolean
        sharedCache:
          description: Gives it the cache folder that the namespace's Functions share on its server.
          type: boolean
        idleTimeoutSeconds:
          description: Ends the Run after this long with no call. Never if unset.
          type: integer
          format: int32
          minimum: 1
          maximum: 2147483647
        isolation:
          description: 'Keeps the code apart from all else: in bubblewrap locally, and in a single-use
            Pod on a cluster. A Run that cannot have this fails.'
          $ref: '#/components/schemas/IsolationInput'
      additionalProperties: false
    IsolationInput:
      description: What isolated code may reach. It has no host capability.
      type: object
      properties:
        network:
          description: Whether it may open connections to others. true if unset.
          type: boolean
      additionalProperties: false
    RunStatusInput:
      description: Where a Run is in its life.
      type: object
      properties:
        phase:
          description: The Run's state. "Pending" if unset.
          $ref: '#/components/schemas/RunPhase'
        assignedPod:
          description: The Pod that holds the Run.
          type: string
          maxLength: 253
        assignedPodUID:
          description: Tells that Pod from a later one of the same name.
          type: string
          maxLength: 253
        endpoint:
          description: Calls this Run, and never another.
          $ref: '#/components/schemas/Endpoint'
        message:
          description: What happened last, for people.
          type: string
          maxLength: 4096
        startTime:
          description: When the Pod took the Run.
          type: string
          format: date-time
        completionTime:
          description: When the Run ended.
          type: string
          format: date-time
        attempt:
          description: The try that is under way, or is next.
          type: integer
          format: int32
          minimum: 1
          maximum: 2147483647
        retryTime:
          description: When the next try may begin.
          type: string
          format: date-time
        observedGeneration:
          description: The generation whose `pool` the Runtime Server has applied or refused.
          type: integer
          format: int64
        poolError:
          description: Why it refused. The earlier settings stay in force.
          type: string
          maxLength: 4096
        toolsJson:
          description: 'The handler''s tools: a JSON array of `Tool`. As text, a schema keeps its order
            and its nulls.'
          type: string
          maxLength: 65536
        concurrency:
          description: The calls that its pool can run at once. Absent if its Runtime Server does not
            say.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        isolation:
          description: 'What isolates the Run, once it is Ready: `bubblewrap` or `pod`.'
          type: string
          maxLength: 63
        exitCode:
          description: A task's exit code.
          type: integer
          format: int32
          minimum: -2147483648
          maximum: 2147483647
        outputs:
          description: What a task wrote to its outputs file.
          type: object
          additionalProperties:
            type: string
          maxProperties: 64
        conditions:
          description: '`Scheduled`, `Running`, `Ready` and `Completed`.'
          type: array
          items:
            $ref: '#/components/schemas/Condition'
          maxItems: 16
      additionalProperties: false
    FunctionInput:
      description: A stable name and URL over Runs, which are its versions.
      type: object
      required:
      - apiVersion
      - kind
      - metadata
      - spec
      properties:
        apiVersion:
          description: The group and version.
          type: string
          const: kruntimes.io/v1alpha1
        kind:
          description: The kind.
          type: string
          const: Function
        metadata:
          description: Its name and labels.
          $ref: '#/components/schemas/ObjectMeta'
          properties:
            name:
              type: string
              maxLength: 63
              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
        spec:
          description: What is wanted.
          $ref: '#/components/schemas/FunctionSpecInput'
        status:
          description: What is. Set by the server.
          $ref: '#/components/schemas/FunctionStatus'
          readOnly: true
      additionalProperties: false
    FunctionSpecInput:
      description: What a Function serves. A new revision replaces its Runs, and any other edit keeps
        them.
      type: object
      required:
      - runtime
      - handler
      properties:
        runtime:
          description: The Runtime whose Pods hold the Runs.
          type: string
          maxLength: 63
          pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
        source:
          description: The code.
          $ref: '#/components/schemas/Source'
        handler:
          description: '`module.function` in Python, or `module.*` for its tools. `file.function` in Bash.'
          type: string
          minLength: 1
          maxLength: 512
        interface:
          description: Serves the handler as a web app.
          $ref: '#/components/schemas/Interface'
        preload:
          description: Imports the handler once for each Run, and forks its workers from that process.
          type: boolean
        sharedCache:
          description: Gives it the cache folder that the namespace's Functions share on each server.
          type: boolean
        resources:
          description: What each Run holds on its Pod, and may use at most.
          $ref: '#/components/schemas/ResourceRequests'
        public:
          description: Also serves the app to anyone, with no token.
          type: boolean
        env:
          description: The handler's environment.
          type: array
          items:
            $ref: '#/components/schemas/EnvVar'
          maxItems: 256
        pool:
          description: The workers of each Run.
          $ref: '#/components/schemas/Pool'
        replicas:
          description: Runs to keep Ready, spread over Pods. 1 if unset.
          type: integer
          format: int32
          minimum: 0
          maximum: 100
        scaling:
          description: Lets demand decide the number of Runs. Of `replicas`, only 0 then has an effect.
          $ref: '#/components/schemas/FunctionScaling'
        attempts:
          description: How often a spawned call may run, if it fails or its outcome is lost. Once if unset.
          type: integer
          format: int32
          minimum: 1
          maximum: 100
        keepInputs:
          description: Whether the record of a failed ordinary call keeps its input, for a replay.
          type: boolean
        canary:
          description: Gives a new revision only a share of the calls. Remove it to promote that revision.
          $ref: '#/components/schemas/Canary'
        restartOnChange:
          description: Replaces the Runs when a value that `env` reads from a Secret or ConfigMap changes.
          type: boolean
      additionalProperties: false
    ScheduleInput:
      description: Spawns a call of a Function at each tick of a cron rule.
      type: object
      required:
      - apiVersion
      - kind
      - metadata
      - spec
      properties:
        apiVersion:
          description: The group and version.
          type: string
          const: kruntimes.io/v1alpha1
        kind:
          description: The kind.
          type: string
          const: Schedule
        metadata:
          description: Its name and labels.
          $ref: '#/components/schemas/ObjectMeta'
          properties:
            name:
              type: string
              maxLength: 253
              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
        spec:
          description: What is wanted.
          $ref: '#/components/schemas/ScheduleSpec'
        status:
          description: What is. Set by the server.
          $ref: '#/components/schemas/ScheduleStatusInput'
          readOnly: true
      additionalProperties: false
    ScheduleStatusInput:
      description: Where a Schedule stands, and how its calls went.
      type: object
      properties:
        state:
          description: Whether its ticks make calls. "Pending" if unset.
          $ref: '#/components/schemas/ScheduleState'
        message:
          description: What is wrong, if anything.
          type: string
          maxLength: 4096
        observedGeneration:
          description: The generation that this describes.
          type: integer
          format: int64
        rule:
          description: The rule and its time zone in words.
          type: string
        nextTime:
          description: The next tick.
          type: string
          format: date-time
        dueTime:
          description: A tick whose call is being spawned.
          type: string
          format: date-time
        lastTime:
          description: The last tick that made a call.
          type: string
          format: date-time
        activeCalls:
          description: Its calls that have not ended.
          type: array
          items:
            type: string
            maxLength: 33
            pattern: ^call-[0-9a-f]{28}$
          maxItems: 20
        lastCall:
          description: The call that ended last.
          type: string
          maxLength: 33
          pattern: ^call-[0-9a-f]{28}$
        lastResult:
          description: How that call ended.
          $ref: '#/components/schemas/CallPhase'
        lastSkip:
          description: The last tick that made no call, and why.
          type: string
          maxLength: 4096
        trigger:
          description: The last value of the trigger annotation that was acted on.
          type: string
        triggeredCall:
          description: The call that it made. If there is none then see `lastSkip`.
          type: string
          maxLength: 33
          pattern: ^call-[0-9a-f]{28}$
      additionalProperties: false
