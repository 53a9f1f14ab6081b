"""`krt deploy`."""

from typing import Annotated

import typer

from warmrun.cli import options
from warmrun.cli.columns import columns
from warmrun.cli.formats import print_document
from warmrun.cli.options import Format, duration_option
from warmrun.cli.terminal import say
from warmrun.sdk import schedules
from warmrun.sdk.client import Client
from warmrun.sdk.deployments import Deployment
from warmrun.sdk.objects import name_of
from warmrun.sdk.packaging.warnings import Warnings
from warmrun.sdk.tasks import duration
from warmrun_api.models import Function, Pool


def deploy(
    name: Annotated[str, typer.Argument(help="The Function's name.")],
    path: options.Code,
    handler: options.Handler = None,
    interface: options.WebInterface = None,
    public: options.Public = False,
    runtime: options.RuntimeName = None,
    ref: options.Ref = None,
    env: options.Env = None,
    env_file: options.EnvFile = None,
    replicas: Annotated[int | None, typer.Option(help="Runs to keep, spread over Pods.")] = None,
    min_replicas: Annotated[
        int | None, typer.Option(help="Scale with demand, down to this. With 0, a call wakes it.")
    ] = None,
    max_replicas: Annotated[int | None, typer.Option(help="Scale with demand, up to this.")] = None,
    scale_down_delay: Annotated[
        float | None, duration_option("How long a replica stays once it is not needed.")
    ] = None,
    min_workers: Annotated[int | None, typer.Option(help="Workers that stay warm.")] = None,
    max_workers: Annotated[int | None, typer.Option(help="The most workers of one Run.")] = None,
    concurrency: Annotated[int | None, typer.Option(help="Calls at once in one worker.")] = None,
    max_requests: Annotated[
        int | None, typer.Option(help="Calls before a worker is replaced.")
    ] = None,
    max_queue: Annotated[int | None, typer.Option(help="Calls that may wait for a worker.")] = None,
    execution_timeout: Annotated[
        float | None,
        duration_option("How long a call may run.", "--timeout", "--execution-timeout"),
    ] = None,
    queue_timeout: Annotated[float | None, duration_option("How long a call may wait.")] = None,
    idle_timeout: Annotated[float | None, duration_option("How long a spare worker stays.")] = None,
    ready_timeout: Annotated[float | None, duration_option("How long the import may take.")] = None,
    memory: Annotated[
        str | None,
        typer.Option(metavar="SIZE", help="The memory that each Run holds and may use, as in 1Gi."),
    ] = None,
    memory_request: Annotated[
        str | None, typer.Option(metavar="SIZE", help="What each Run holds, if that is less.")
    ] = None,
    preload: Annotated[
        bool, typer.Option("--preload", help="Import once, and fork the workers from that.")
    ] = False,
    shared_cache: Annotated[
        bool, typer.Option("--shared-cache", help="Share downloads with other Functions.")
    ] = False,
    attempts: Annotated[
        int | None, typer.Option(help="How often a spawned call may run, if it fails or is lost.")
    ] = None,
    keep_inputs: Annotated[
        bool, typer.Option("--keep-inputs", help="Keep the inputs of failed calls, for replays.")
    ] = False,
    schedule: Annotated[
        str | None,
        typer.Option(metavar="CRON", help="Also call it at these times, such as @daily."),
    ] = None,
    time_zone: Annotated[
        str | None, typer.Option(metavar="ZONE", help="The schedule's, such as Europe/Paris.")
    ] = None,
    schedule_tool: Annotated[
        str | None, typer.Option(metavar="TOOL", help="The tool that the schedule calls.")
    ] = None,
    canary: Annotated[
        int | None,
        typer.Option(metavar="PERCENT", help="Give it this share of the calls, until krt promote."),
    ] = None,
    restart_on_change: Annotated[
        bool, typer.Option("--restart-on-change", help="Restart it when its Secret is edited.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only print the manifest.")] = False,
    wait: options.Wait = True,
    output: options.Output = None,
    context: options.Context = None,
    namespace: options.Namespace = None,
) -> None:
    """Serve code as a Function, or replace its code with no failed call."""
    pool = Pool(
        min_workers=min_workers,
        max_workers=max_workers,
        max_concurrent_requests_per_worker=concurrency,
        max_requests_per_worker=max_requests,
        max_queue_size=max_queue,
        execution_timeout=duration(execution_timeout),
        queue_timeout=duration(queue_timeout),
        idle_timeout=duration(idle_timeout),
        ready_timeout=duration(ready_timeout),
    )
    deployment = Deployment.of(
        name,
        path,
        handler=handler,
        interface=interface,
        public=public,
        runtime=runtime,
        ref=ref,
        env=options.variables(env),
        env_file=env_file,
        replicas=replicas,
        min_replicas=min_replicas,
        max_replicas=max_replicas,
        scale_down_delay=scale_down_delay,
        pool=pool,
        schedule=schedule,
        schedule_tool=schedule_tool,
        time_zone=time_zone,
        attempts=attempts,
        keep_inputs=keep_inputs,
        canary=canary,
        restart_on_change=restart_on_change,
        memory=memory,
        memory_request=memory_request,
        preload=preload,
        shared_cache=shared_cache,
    )
    if dry_run:
        Warnings(say).tell(*deployment.code.warnings)
        items = [deployment.manifest, deployment.schedule]
        listing = {"apiVersion": "v1", "kind": "List", "items": items}
        print_document(listing if schedule else deployment.manifest, output or Format.YAML)
        return
    with Client(context=context, namespace=namespace) as client:
        spec = deployment.manifest["spec"]
        say(f"Deploying {spec['handler']} ({spec['runtime']}) to {client.destination}")
        rollout = deployment.start(client.objects, say)
        function = rollout.wait(progress=say) if wait else rollout.new
        if schedule and wait:
            written = schedules.settled(client.objects, name)
            when = (
                f"next at {columns(written)['Next']}" if written.status.next_time else "suspended"
            )
            say(f"{name_of(written)}: {written.status.rule}, {when}")
            if warning := schedules.why_ticks_will_fail(written, function):
                Warnings(say).tell(warning)
    if output:
        print_document(function.document(), output)
    else:
        print(ready_line(function) if wait else f"{name_of(function)} is on its way")


def ready_line(function: Function) -> str:
    if function.spec.replicas == 0:
        return f"{name_of(function)} is scaled to zero"
    status = function.status
    if status.canary:
        return (
            f"{name_of(function)} gives {status.canary.percent}% of its calls to the canary "
            f"{status.revision}. End that with krt promote or krt rollback."
        )
    url = status.public_url or status.web_url or (status.endpoint and status.endpoint.url)
    return f"{name_of(function)} is ready" + (f" at {url}" if url else "")
