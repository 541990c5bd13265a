image_width: 64
image_height: 48
camera_matrix: [60, 0, 31.5, 0, 60, 23.5, 0, 0, 1]
distortion_coefficients: [0, 0, 0, 0, 0]
