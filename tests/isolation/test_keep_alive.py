def test_a_started_process_keeps_an_isolated_sandbox_alive(server, create):
    busy = create(idle_timeout=1)
    busy.start("sleep 600")
    server.client.wait(create(idle_timeout=2).name, "Timeout", timeout=60)
    assert busy.run("true").ok
