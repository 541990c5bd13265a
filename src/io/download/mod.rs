//! Maps and elevation from public services. Nothing else touches the network.
