/* The loops of with_fann.py, in C so that no call from Python is timed. */
#include <floatfann.h>
#include <string.h>

static struct fann *network;
static struct fann_train_data *cases;

void prepare(unsigned layers, const unsigned *sizes, unsigned rows, const float *inputs,
             const float *targets) {
  network = fann_create_standard_array(layers, sizes);
  cases = fann_create_train(rows, sizes[0], sizes[layers - 1]);
  for (size_t row = 0; row < rows; row++) {
    memcpy(cases->input[row], inputs + row * cases->num_input, cases->num_input * sizeof(float));
    memcpy(cases->output[row], targets + row * cases->num_output,
           cases->num_output * sizeof(float));
  }
}

void train(int epochs, int full_batch) {
  fann_set_activation_function_hidden(network, FANN_SIGMOID_SYMMETRIC);
  fann_set_learning_rate(network, 0.01f);
  fann_set_training_algorithm(network, full_batch ? FANN_TRAIN_BATCH : FANN_TRAIN_INCREMENTAL);
  while (epochs-- > 0) fann_train_epoch(network, cases);
}

/* FANN has no ReLU. Its default, a sigmoid of straight pieces, is the cheapest that it has. */
void predict(int epochs) {
  while (epochs-- > 0) {
    for (unsigned row = 0; row < cases->num_data; row++) fann_run(network, cases->input[row]);
  }
}
