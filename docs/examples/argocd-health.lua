-- Argo CD's health check for a Function or a Runtime. It goes by the conditions Stalled and Reconciling.
local status = obj.status or {}
local conditions = {}
for _, condition in ipairs(status.conditions or {}) do
  conditions[condition.type] = condition
end

local function health(state, condition)
  local message = condition.message
  if message == nil or message == "" then
    message = condition.reason
  end
  return { status = state, message = message }
end

if status.observedGeneration ~= obj.metadata.generation or conditions.Reconciling == nil then
  return { status = "Progressing", message = "Waiting for the controller" }
elseif conditions.Stalled.status == "True" then
  return health("Degraded", conditions.Stalled)
elseif conditions.Reconciling.status == "True" then
  return health("Progressing", conditions.Reconciling)
elseif conditions.Ready.reason == "Uninstalled" then
  return health("Degraded", conditions.Ready)
end
return health("Healthy", conditions.Updated)
