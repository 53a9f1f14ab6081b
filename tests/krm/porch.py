"""Calls an evaluator as Porch does. The messages are spelled out, not taken from our spec."""

import grpc
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

METHOD = "/evaluator.FunctionEvaluator/EvaluateFunction"
_Field = descriptor_pb2.FieldDescriptorProto
_BYTES, _STRING = _Field.TYPE_BYTES, _Field.TYPE_STRING


def _message(**types):
    file = descriptor_pb2.FileDescriptorProto(name="porch.proto", syntax="proto3")
    message = file.message_type.add(name="Message")
    for number, (name, kind) in enumerate(types.items(), start=1):
        message.field.add(name=name, number=number, type=kind, label=_Field.LABEL_OPTIONAL)
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("Message"))


_Request = _message(resource_list=_BYTES, image=_STRING, Tag=_STRING, exec_path=_STRING)
_Response = _message(resource_list=_BYTES, log=_BYTES)


class Porch:
    def __init__(self, address):
        options = [("grpc.max_receive_message_length", 6 << 20), ("grpc.enable_http_proxy", 0)]
        self.address = address
        self.channel = grpc.insecure_channel(address, options)
        self._method = self.channel.unary_unary(
            METHOD, _Request.SerializeToString, _Response.FromString
        )

    def start(self, image, text, timeout=120, **fields):
        request = _Request(resource_list=text.encode(), image=image, **fields)
        return self._method.future(request, timeout=timeout, wait_for_ready=True)

    def evaluate(self, *arguments, **fields):
        return self.start(*arguments, **fields).result()

    def refusal(self, *arguments, **fields):
        """The name of the status code, and the message."""
        error = self.start(*arguments, **fields).exception()
        assert error, "the call succeeded"
        return error.code().name, error.details()

    def close(self):
        self.channel.close()
