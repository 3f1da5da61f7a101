"""ONNX Runtime, which only predicts."""

import onnx
import onnxruntime
from onnx.helper import make_graph, make_model, make_node, make_opsetid, make_tensor_value_info
from workload import start_layers

OPERATORS = {"logsig": "Sigmoid", "tansig": "Tanh", "relu": "Relu"}


def prepare(work, inputs, _targets):
    layers = start_layers(work.sizes)
    operators = [OPERATORS[work.activation]] * (len(layers) - 1) + ["Softmax"]
    nodes, weights, latest = [], [], "inputs"
    for depth, (layer, operator) in enumerate(zip(layers, operators, strict=True)):
        names = [f"matrix{depth}", f"bias{depth}"]
        weights.extend(map(onnx.numpy_helper.from_array, layer, names))
        nodes.append(make_node("Gemm", [latest, *names], [f"sums{depth}"]))
        latest = f"values{depth}"
        nodes.append(make_node(operator, [f"sums{depth}"], [latest]))
    entry, end = (
        make_tensor_value_info(name, onnx.TensorProto.FLOAT, ["rows", width])
        for name, width in (("inputs", work.sizes[0]), (latest, work.sizes[-1]))
    )
    graph = make_graph(nodes, "classifier", [entry], [end], weights)
    model = make_model(graph, ir_version=8, opset_imports=[make_opsetid("", 17)])
    session = onnxruntime.InferenceSession(model.SerializeToString())
    given = {"inputs": inputs}

    def predict():
        for _ in range(work.epochs):
            session.run(None, given)

    return predict
