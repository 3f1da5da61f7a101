/* Prints "FILE|inputs|outputs" for some cases of each net that is named, or with no arguments for
   nets that it makes and saves, which use every function, layout and option of FANN 2.2. */
#include <doublefann.h>
#include <stdio.h>
#include <stdlib.h>

/* FANN seeds rand anew for each net, which would make the sparse ones differ from run to run. */
void srand(unsigned seed) { (void)seed; }

static double uniform(double limit) { return limit * (2.0 * rand() / RAND_MAX - 1); }

static void run(const char *file) {
  struct fann *net = fann_create_from_file(file);
  for (int row = 0; row < 12; row++) {
    fann_type inputs[100];
    printf("%s|", file);
    for (unsigned i = 0; i < net->num_input; i++) {
      inputs[i] = uniform(row < 9 ? 1 : 400); /* The large ones reach the clamp. */
      printf("%.17g ", inputs[i]);
    }
    if (net->scale_mean_in) fann_scale_input(net, inputs);
    fann_type *outputs = fann_run(net, inputs);
    if (net->scale_mean_in) fann_descale_output(net, outputs);
    printf("|");
    for (unsigned i = 0; i < net->num_output; i++) printf("%.17g ", outputs[i]);
    printf("\n");
  }
}

static void make(int number) {
  struct fann *net = number % 3 == 0   ? fann_create_standard(4, 3, 4, 3, 2)
                     : number % 3 == 1 ? fann_create_shortcut(4, 3, 4, 3, 2)
                                       : fann_create_sparse(0.6f, 4, 3, 4, 3, 2);
  for (unsigned i = 0; i < net->total_connections; i++) net->weights[i] = uniform(2);
  for (struct fann_neuron *neuron = net->first_layer[1].first_neuron;
       neuron != net->last_layer[-1].last_neuron; neuron++) {
    neuron->activation_function = number < 18 ? number : rand() % 18;
    neuron->activation_steepness = number < 18 ? 0.5 : rand() % 8 ? 0.25 * (1 + rand() % 4) : 64;
  }
  if (number % 4 == 3) {
    struct fann_train_data *data = fann_create_train(9, 3, 2);
    for (int i = 0; i < 27; i++) data->input[i / 3][i % 3] = 3 + uniform(5);
    for (int i = 0; i < 18; i++) data->output[i / 2][i % 2] = 1 + uniform(2);
    fann_set_scaling_params(net, data, -1, 1, 0, 1);
  }
  char file[20];
  sprintf(file, "%d.net", number);
  fann_save(net, file);
  run(file);
}

int main(int count, char **files) {
  for (int i = 1; i < count; i++) run(files[i]);
  for (int number = 0; count == 1 && number < 48; number++) make(number);
}
